/* The functions of `shortcuts.h`. Each gives what the function that it stands for would. */

#include <Python.h>
#include <structmember.h>

#include "CPy.h"
#define DEFINING_SHORTCUTS
#include "shortcuts.h"

#define ONE ((CPyTagged)2)
#define BOXES 2039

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

CPyTagged long_sum(CPyTagged left, CPyTagged right) {
    return left == 0 ? again(right) : right == 0 ? again(left) : CPyTagged_Add_(left, right);
}

CPyTagged long_difference(CPyTagged left, CPyTagged right) {
    return right == 0 ? again(left) : CPyTagged_Subtract_(left, right);
}

CPyTagged long_product(CPyTagged left, CPyTagged right) {
    if (left == 0 || right == 0) {
        return 0;
    }
    return left == ONE ? again(right) : right == ONE ? again(left) : CPyTagged_Multiply_(left, right);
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
    Py_ssize_t size = PyList_GET_SIZE(list);
    if (size >= ((PyListObject *)list)->allocated) {
        return PyList_Append(list, item);
    }
    Py_SET_SIZE(list, size + 1);
    PyList_SET_ITEM(list, size, Py_NewRef(item));
    return 0;
}
