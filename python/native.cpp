// The library for Python. Options come in and results go out as JSON, which the package types.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "api/jobs.h"
#include "audit/tables.h"
#include "json/findings.h"
#include "json/results.h"

namespace teinei::python {
namespace {
namespace py = pybind11;
using Strings = std::vector<std::string>;
using Views = std::vector<std::string_view>;

api::Options options_of(const std::string& json) {
  return api::Options(nlohmann::json::parse(json));
}

api::Results detect(const Views& texts, const std::string& json, int threads) {
  api::Options options = options_of(json);
  return api::detect(texts, options, threads).results;
}

api::Results rewrite(const Views& texts, const std::string& json, int threads) {
  api::Options options = options_of(json);
  return api::rewrite(texts, options, threads);
}

std::string check(const Strings& paths, const std::string& json) {
  api::Options options = options_of(json);
  CheckOptions chosen = api::check_options(options);
  chosen.fix = options.flag("fix");
  chosen.config = options.text("config");
  chosen.baseline = options.text("baseline");
  CheckReport report = teinei::check(paths, chosen);
  apply_fixes(report);
  return json::dump(report);
}

std::string score(const Strings& hypotheses, const Strings& references, const std::string& json) {
  api::Options options = options_of(json);
  return json::dump(teinei::score(hypotheses, references,
                                  {options.text("lang"), options.texts("contrary_references"),
                                   options.texts("baseline"), options.texts("source")}));
}

std::string audit_report(const std::string& study, const std::string& json) {
  const Basis labels =
      options_of(json).choice("labels", {"human", "automatic", "best"}, Basis::corrected);
  return audit::report_json(teinei::audit_report(study, {labels}));
}

Translator load_translator(const std::string& json) {
  const py::gil_scoped_release without_gil;
  api::Options options = options_of(json);
  return Translator({options.text("model"), options.text("endpoint"), options.text("lang"),
                     options.choice("precision", {"int8", "float32"}, Precision::int8),
                     options.number("threads", 0)});
}

api::Results translate(const Translator& translator, const Strings& texts,
                       const std::string& json) {
  api::Options options = options_of(json);
  return api::results_of(translator.translate_batch(texts, api::translate_options(options)));
}

}  // namespace

PYBIND11_MODULE(_native, module) {
  const py::call_guard<py::gil_scoped_release> without_gil;
  py::register_exception<Error>(module, "Error", PyExc_ValueError);
  module.def("detect", detect, without_gil);
  module.def("rewrite", rewrite, without_gil);
  module.def("check", check, without_gil);
  module.def("score", score, without_gil);
  module.def("audit_report", audit_report, without_gil);
  py::class_<Translator>(module, "Translator")
      .def(py::init(&load_translator))
      .def("translate", translate, without_gil);
}

}  // namespace teinei::python
