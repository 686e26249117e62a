/* The functions of `shortcuts.h`. Each gives what the function that it stands for would. */

#include <Python.h>
#include <structmember.h>

#include "CPy.h"
#define DEFINING_SHORTCUTS
#include "shortcuts.h"

#define ONE ((CPyTagged)2)
#define OF_INT PyLong_Type.tp_as_number
#define FIRST_ITEMS 8
#define BOXES 2039
#define KEYS 16384
#define SIZES 48
#define SPARES_OF_A_SIZE 200
#define HAS_PREHEADER (1 << 3 | 1 << 4) /* Its weak references or dict come before the object. */

static Py_NO_INLINE PyObject *look_up(PyObject *object, PyObject *name, AttributeSite *site) {
    PyTypeObject *type = Py_TYPE(object);
    if (site->type == NULL) {
        site->type = (PyTypeObject *)Py_NewRef(type);
        PyObject *found = PyObject_GetAttr((PyObject *)type, name);
        if (found == NULL) {
            PyErr_Clear();
        } else if (type->tp_getattro == PyObject_GenericGetAttr
                   && Py_IS_TYPE(found, &PyMemberDescr_Type)
                   && PyType_IsSubtype(type, PyDescr_TYPE(found))) {
            PyMemberDef *member = ((PyMemberDescrObject *)found)->d_member;
            site->offset = member->type == T_OBJECT_EX ? member->offset : 0;
        }
        Py_XDECREF(found);
    }
    return PyObject_GetAttr(object, name);
}

PyObject *attribute(PyObject *object, PyObject *name, AttributeSite *site) {
    if (likely(Py_TYPE(object) == site->type && site->offset)) {
        PyObject *value = *(PyObject **)((char *)object + site->offset);
        if (likely(value != NULL)) {
            return Py_NewRef(value);
        }
    }
    return look_up(object, name, site);
}

static CPyTagged again(CPyTagged number) {
    CPyTagged_INCREF(number);
    return number;
}

static int raise_again(void *error) {
    PyErr_SetObject((PyObject *)Py_TYPE(error), error);
    Py_DECREF(error);
    return -1;
}

/* A long product runs signal handlers, but mypyc takes arithmetic never to fail. So what Ctrl-C
   raises there is put off until interpreted code next runs. */
static Py_NO_INLINE void put_off_error(void) {
    PyObject *type, *error, *traceback;
    PyErr_Fetch(&type, &error, &traceback);
    PyErr_NormalizeException(&type, &error, &traceback);
    if (type == PyExc_MemoryError || Py_AddPendingCall(raise_again, error) < 0) {
        CPyError_OutOfMemory();
    }
    Py_DECREF(type);
    Py_XDECREF(traceback);
}

/* Python would first look for the method of each operand's type. */
static CPyTagged by_method(binaryfunc method, CPyTagged left, CPyTagged right) {
    PyObject *first = boxed(again(left)), *second = boxed(again(right));
    PyObject *result;
    while (unlikely((result = method(first, second)) == NULL)) {
        put_off_error();
    }
    Py_DECREF(first);
    Py_DECREF(second);
    return CPyTagged_StealFromObject(result);
}

CPyTagged long_sum(CPyTagged left, CPyTagged right) {
    return left == 0 ? again(right) : right == 0 ? again(left) : by_method(OF_INT->nb_add, left, right);
}

CPyTagged long_difference(CPyTagged left, CPyTagged right) {
    return right == 0 ? again(left) : by_method(OF_INT->nb_subtract, left, right);
}

CPyTagged long_product(CPyTagged left, CPyTagged right) {
    if (left == 0 || right == 0) {
        return 0;
    }
    if (left == ONE || right == ONE) {
        return again(left == ONE ? right : left);
    }
    return by_method(OF_INT->nb_multiply, left, right);
}

bool is_less(CPyTagged left, CPyTagged right) {
    PyObject *first = boxed(again(left)), *second = boxed(again(right));
    PyObject *answer = PyLong_Type.tp_richcompare(first, second, Py_LT);
    Py_DECREF(first);
    Py_DECREF(second);
    Py_DECREF(answer);
    return answer == Py_True;
}

/* Objects that have been released, by their size in words. Each holds the next as its type. */
static struct { PyObject *first; int count; } spares[SIZES];

/* The size under which its objects are kept, or 0 if they are not all plain blocks of that size. */
static inline size_t words_in(PyTypeObject *type) {
    size_t words = type->tp_basicsize / sizeof(void *);
    bool is_plain = type->tp_alloc == PyType_GenericAlloc && type->tp_free == PyObject_GC_Del
        && !(type->tp_flags & HAS_PREHEADER || type->tp_itemsize || type->tp_finalize);
    return is_plain && words < SIZES && type->tp_basicsize % sizeof(void *) == 0 ? words : 0;
}

PyObject *allocated(PyTypeObject *type) {
    size_t words = words_in(type);
    PyObject *object = spares[words].first;
    if (object == NULL) {
        return type->tp_alloc(type, 0);
    }
    spares[words].first = (PyObject *)Py_TYPE(object);
    spares[words].count--;
    for (size_t at = sizeof(PyObject) / sizeof(void *); at < words; at++) {
        ((void *volatile *)object)[at] = NULL;
    }
    PyObject_GC_Track(PyObject_Init(object, type));
    return object;
}

void released(PyObject *object) {
    size_t words = words_in(Py_TYPE(object));
    if (words == 0 || spares[words].count == SPARES_OF_A_SIZE) {
        Py_TYPE(object)->tp_free(object);
        return;
    }
    Py_SET_TYPE(object, (PyTypeObject *)spares[words].first);
    spares[words].first = object;
    spares[words].count++;
}

/* A key that is still held elsewhere comes again as the same object, so it need not be hashed. */
static PyObject *looked_up(PyCFunction look_up, PyObject *table, PyObject *key) {
    static struct Seen { PyObject *table, *key, *value; } seen[KEYS];
    uint64_t address = (uintptr_t)key ^ (uintptr_t)table << 7;
    struct Seen *place = &seen[address * 0x9E3779B97F4A7C15u / (UINT64_MAX / KEYS + 1)];
    if (likely(place->key == key && place->table == table)) {
        return Py_NewRef(place->value);
    }
    bool is_held = Py_REFCNT(key) > 1;
    PyObject *value = look_up(table, key);
    if (value != NULL && is_held) {
        struct Seen old = *place;
        *place = (struct Seen){Py_NewRef(table), Py_NewRef(key), Py_NewRef(value)};
        Py_XDECREF(old.table);
        Py_XDECREF(old.key);
        Py_XDECREF(old.value);
    }
    return value;
}

/* Most calls of a function that is not compiled are look-ups in a `cached` table. */
PyObject *called(PyObject *callable, PyObject *const *arguments, size_t count, PyObject *names) {
    static PyTypeObject *table_type;
    if (!(PyCFunction_CheckExact(callable) && names == NULL && PyVectorcall_NARGS(count) == 1
          && (PyCFunction_GET_FLAGS(callable) & ~METH_COEXIST) == METH_O)) {
        return PyObject_Vectorcall(callable, arguments, count, names);
    }
    PyCFunction function = PyCFunction_GET_FUNCTION(callable);
    PyObject *self = PyCFunction_GET_SELF(callable);
    if (table_type == NULL && self != NULL && strcmp(Py_TYPE(self)->tp_name, "_CachedTable") == 0) {
        table_type = (PyTypeObject *)Py_NewRef(Py_TYPE(self));
    }
    bool is_table = self != NULL && Py_TYPE(self) == table_type;
    return is_table ? looked_up(function, self, arguments[0]) : function(self, arguments[0]);
}

/* The same few places and masks go in tuples and dicts all the time, so their objects are kept. */
PyObject *boxed(CPyTagged number) {
    static struct { CPyTagged number; PyObject *object; } boxes[BOXES];
    if (CPyTagged_CheckLong(number)) {
        return CPyTagged_LongAsObject(number);
    }
    size_t at = (uint32_t)number % BOXES;
    if (unlikely(boxes[at].number != number || boxes[at].object == NULL)) {
        Py_XSETREF(boxes[at].object, CPyTagged_StealAsObject(number));
        boxes[at].number = number;
    }
    return Py_NewRef(boxes[at].object);
}

int is_true(PyObject *object) {
    if (PyTuple_CheckExact(object) || PyList_CheckExact(object)) {
        return Py_SIZE(object) != 0;
    }
    return PyObject_IsTrue(object);
}

/* A Struct's class has a metaclass, so Python would look for `__instancecheck__` at every call. */
int is_instance(PyObject *object, PyObject *classes) {
    static PyTypeObject *plain_metaclass;
    if (PyTuple_CheckExact(classes)) {
        int found = 0;
        for (Py_ssize_t at = 0; found == 0 && at < PyTuple_GET_SIZE(classes); at++) {
            found = is_instance(object, PyTuple_GET_ITEM(classes, at));
        }
        return found;
    }
    if (plain_metaclass == NULL && strcmp(Py_TYPE(classes)->tp_name, "msgspec._core.StructMeta") == 0) {
        plain_metaclass = (PyTypeObject *)Py_NewRef(Py_TYPE(classes));
    }
    if (Py_TYPE(classes) == plain_metaclass) {
        return PyObject_TypeCheck(object, (PyTypeObject *)classes);
    }
    return PyObject_IsInstance(object, classes);
}

int appended(PyObject *list, PyObject *item) {
    PyListObject *inside = (PyListObject *)list;
    Py_ssize_t size = PyList_GET_SIZE(list);
    if (inside->ob_item == NULL && inside->allocated == 0
        && (inside->ob_item = PyMem_Malloc(FIRST_ITEMS * sizeof(PyObject *))) != NULL) {
        inside->allocated = FIRST_ITEMS;
    }
    if (size >= inside->allocated) {
        return PyList_Append(list, item);
    }
    Py_SET_SIZE(list, size + 1);
    PyList_SET_ITEM(list, size, Py_NewRef(item));
    return 0;
}
