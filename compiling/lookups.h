/* Remembers, at each place in the code, where a name was found. `lookups.py` puts it there. */

#include <structmember.h>

typedef struct {
    PyTypeObject *type; /* of the first object that came this way */
    Py_ssize_t offset;  /* of the attribute in objects of that type, or 0 if it is no slot */
} AttributeSite;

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

static Py_NO_INLINE PyObject *attribute(PyObject *object, PyObject *name, AttributeSite *site) {
    if (likely(Py_TYPE(object) == site->type && site->offset)) {
        PyObject *value = *(PyObject **)((char *)object + site->offset);
        if (likely(value != NULL)) {
            return Py_NewRef(value);
        }
    }
    return look_up(object, name, site);
}

#define ATTRIBUTE(result, object, name) \
    { static AttributeSite site; result = attribute(object, name, &site); }

#define CONSTANT(result, lookup) \
    { static PyObject *known; if (unlikely(known == NULL)) known = lookup; result = Py_XNewRef(known); }
