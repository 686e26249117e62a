/* Quicker forms of what mypyc's C does most often. Every generated file includes this. */

#ifdef __GNUC__ /* The code that handles errors, which is most of it, then goes to other pages. */
#define COLD __attribute__((cold))
COLD __typeof__(CPy_AddTraceback) CPy_AddTraceback;
COLD __typeof__(CPy_AttributeError) CPy_AttributeError;
COLD __typeof__(CPy_TypeError) CPy_TypeError;
COLD __typeof__(CPy_TypeErrorTraceback) CPy_TypeErrorTraceback;
COLD __typeof__(CPyError_OutOfMemory) CPyError_OutOfMemory;
#else
#define COLD
#endif

/* Each place in the code remembers where it found a name. `c_edits.py` puts these two there. */

typedef struct {
    PyTypeObject *type; /* of the first object that came this way */
    Py_ssize_t offset;  /* of the attribute in objects of that type, or 0 if it is no slot */
} AttributeSite;

PyObject *attribute(PyObject *object, PyObject *name, AttributeSite *site);

#define ATTRIBUTE(result, object, name) \
    { static AttributeSite site; result = attribute(object, name, &site); }

#define CONSTANT(result, lookup) \
    { static PyObject *known; if (unlikely(known == NULL)) known = lookup; result = Py_XNewRef(known); }

/* Costs and packed fields are long integers, which are mostly added to 0 or multiplied by 1. */

CPyTagged long_sum(CPyTagged left, CPyTagged right);
CPyTagged long_difference(CPyTagged left, CPyTagged right);
CPyTagged long_product(CPyTagged left, CPyTagged right);
bool is_less(CPyTagged left, CPyTagged right);

static inline CPyTagged sum_of(CPyTagged left, CPyTagged right) {
    CPyTagged sum = left + right;
    bool fits = CPyTagged_CheckShort(left | right) && !CPyTagged_IsAddOverflow(sum, left, right);
    return likely(fits) ? sum : long_sum(left, right);
}

static inline CPyTagged difference_of(CPyTagged left, CPyTagged right) {
    CPyTagged less = left - right;
    bool fits = CPyTagged_CheckShort(left | right) && !CPyTagged_IsSubtractOverflow(less, left, right);
    return likely(fits) ? less : long_difference(left, right);
}

static inline CPyTagged product_of(CPyTagged left, CPyTagged right) {
    bool fits = CPyTagged_CheckShort(left | right) && !CPyTagged_IsMultiplyOverflow(left, right);
    return likely(fits) ? left * CPyTagged_ShortAsSsize_t(right) : long_product(left, right);
}

PyObject *allocated(PyTypeObject *type);
void released(PyObject *object);
PyObject *called(PyObject *callable, PyObject *const *arguments, size_t count, PyObject *names);
PyObject *boxed(CPyTagged number);
int is_true(PyObject *object);
int is_instance(PyObject *object, PyObject *classes);
int appended(PyObject *list, PyObject *item);

#ifndef DEFINING_SHORTCUTS
#define CPyTagged_Add sum_of
#define CPyTagged_Subtract difference_of
#define CPyTagged_Multiply product_of
#define CPyTagged_IsLt_ is_less
#define CPyTagged_StealAsObject boxed
#define PyObject_IsTrue is_true
#define PyObject_IsInstance is_instance
#define PyList_Append appended
#define PyObject_Vectorcall called

/* No long chain is made of compiled objects alone, and the containers guard their own depth. */
#undef CPy_TRASHCAN_BEGIN
#undef CPy_TRASHCAN_END
#define CPy_TRASHCAN_BEGIN(object, dealloc)
#define CPy_TRASHCAN_END(object)
#endif
