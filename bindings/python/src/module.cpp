#include <exception>

#include "shared_index.h"

namespace ninecell::python {
namespace {

void raise_failure(const std::exception_ptr& exception, void* unsupported) {
  try {
    std::rethrow_exception(exception);
  } catch (const Interrupted&) {
    return;
  } catch (const Failure& failure) {
    PyObject* type = PyExc_ValueError;
    if (failure.status.code() == Code::kUnknownId) type = PyExc_KeyError;
    if (failure.status.code() == Code::kOutOfMemory) type = PyExc_MemoryError;
    if (failure.status.code() == Code::kFileError) type = PyExc_OSError;
    if (failure.status.code() == Code::kUnsupported) type = static_cast<PyObject*>(unsupported);
    PyErr_SetString(type, failure.status.message().c_str());
  }
}

void bind_errors(nb::module_& module) {
  const nb::tuple bases =
      nb::make_tuple(nb::handle(PyExc_NotImplementedError), nb::handle(PyExc_ValueError));
  PyObject* unsupported = PyErr_NewExceptionWithDoc(
      "ninecell.UnsupportedError", "A request that this kind of index cannot answer.", bases.ptr(),
      nullptr);
  if (unsupported == nullptr) throw nb::python_error();
  module.attr("UnsupportedError") = nb::handle(unsupported);
  nb::register_exception_translator(raise_failure, unsupported);
}

}  // namespace
}  // namespace ninecell::python

NB_MODULE(_core, module) {
  using namespace ninecell::python;
  // An index that is alive when Python exits is no fault of its user's.
  nb::set_leak_warnings(false);
  module.attr("VERSION") = NINECELL_PYTHON_VERSION;
  bind_errors(module);
  const nb::object main_thread = nb::module_::import_("threading").attr("main_thread")();
  ReleasedGil::set_main_thread(nb::cast<unsigned long>(main_thread.attr("ident")));
  Turns::prepare_for_forks();
  IndexClass index(module, "Index");
  bind_creation(index);
  bind_updates(index);
  bind_copies(index);
  bind_contents(index);
  bind_queries(module, index);
  bind_pairs(index);
  bind_analysis(index);
  bind_kdtree(module);
  bind_lattice(module);
  bind_interest(module);
  bind_contacts(module);
}
