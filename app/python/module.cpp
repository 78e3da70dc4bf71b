// The module trundle._core. _core.pyi gives its types, and the Python beside that is its only user.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>

#include "app/cli/answer.h"
#include "app/cli/command_line.h"
#include "app/python/call.h"
#include "core/files/files.h"
#include "core/run/plugin/child_process.h"
#include "core/study/format/study_reader.h"
#include "core/study/format/toml_editing.h"
#include "core/study/input_error.h"
#include "core/study/knob.h"
#include "core/version.h"

namespace trundle::python {
namespace {

namespace py = pybind11;
using namespace py::literals;
using WithoutGil = py::call_guard<py::gil_scoped_release>;

/// pybind11 holds nothing const.
struct Held {
  SharedStudy study;
};

py::list describe_commands() {
  py::list described;
  for (const Analysis& command : commands()) {
    py::list options;
    for (const Option& option : command.options) {
      if (option.name == cli::json_option.name) continue;
      options.append(py::dict("name"_a = option.name, "value"_a = option.value,
                              "help"_a = option.help,
                              "is_flag"_a = option.kind == Option::Kind::flag,
                              "is_repeated"_a = option.kind == Option::Kind::repeated));
    }
    described.append(
        py::dict("name"_a = command.name, "summary"_a = command.summary, "options"_a = options));
  }
  return described;
}

py::object value_of(const Parameter& parameter, double value) {
  if (parameter.is_switch) return py::bool_(value != 0);
  return parameter.is_number() ? py::cast(value) : py::cast(parameter.name_of(value));
}

py::dict values_in_force(const Held& held) {
  const Study& study = *held.study;
  const Model& model = *study.model;
  py::dict values("seed"_a = study.seed, "description"_a = study.description);
  const auto add = [&](const Knob& knob) {
    values[py::str(dotted_key(model, knob))] = value_of(knob.parameter(model), knob.nominal(study));
  };
  for (std::size_t i = 0; i < model.robot.size(); ++i) add({false, i});
  for (std::size_t i = 0; i < model.controller.size(); ++i) {
    if (i == 0 || study.uses(model.controller[i])) add({true, i});
  }
  for (std::size_t i = 0; i < model.gates.size(); ++i) {
    const Parameter& limit = model.gates[i].limit;
    values[py::str("gates." + std::string(limit.key))] =
        study.gates[i] ? value_of(limit, *study.gates[i]) : py::object(py::bool_(false));
  }
  return values;
}

py::list names_of(const auto& items) {
  py::list names;
  for (const auto& item : items) names.append(item.name);
  return names;
}

py::dict outline_of(const Held& held) {
  const Study& study = *held.study;
  py::dict ranges;
  for (const Range& range : study.ranges)
    ranges[py::cast(study.model->robot[range.index].key)] =
        py::make_tuple(range.span.low, range.span.high);
  return py::dict("name"_a = study.source.name, "text"_a = study.source.text,
                  "is_built_in"_a = study.source.is_built_in, "model"_a = study.model->name,
                  "ranges"_a = ranges, "scenarios"_a = names_of(study.scenarios),
                  "configurations"_a = names_of(study.built_configurations()),
                  "caveats"_a = study.warnings);
}

/// Code that `held` trusts stays trusted.
Held rewritten(const Held& held, std::string name, std::string text, bool is_built_in) {
  return {with_options({std::move(name), std::move(text), is_built_in, held.study->source.trusted},
                       {})};
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 fixes the signature.
void translate(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const py::error_already_set&) {
    throw;
  } catch (const py::builtin_exception&) {
    throw;
  } catch (const std::exception& error) {
    const cli::Failure failure = cli::failure_of(error);
    const py::object raised =
        py::module_::import("trundle._errors")
            .attr("error_from")(static_cast<int>(failure.status), py::bytes(failure.message),
                                py::bytes(failure.cause), py::bytes(failure.key),
                                py::bytes(failure.place));
    PyErr_SetObject(py::type::handle_of(raised).ptr(), raised.ptr());
  }
}

void define_study(py::module_& core) {
  py::class_<Held>(core, "Study")
      .def("outline", outline_of)
      .def("values", values_in_force)
      .def("written",
           [](const Held& held, const std::string& key) {
             const std::string& text = held.study->source.text;
             return toml_value_at(text, split_key(text, key));
           })
      .def("text_without",
           [](const Held& held, const std::string& key) {
             const std::string& text = held.study->source.text;
             return toml_without(text, split_key(text, key));
           })
      .def("rewritten", rewritten, WithoutGil())
      .def(
          "with_options",
          [](const Held& held, const Words& words) {
            return Held{with_options(held.study->source, words)};
          },
          WithoutGil())
      .def(
          "write",
          [](const Held& held, const std::string& file) {
            write_file(path_from(file), held.study->source.text);
          },
          WithoutGil());
  core.def(
      "load",
      [](const std::string& name, const Words& words) {
        return Held{with_options(find_source(name), words)};
      },
      WithoutGil());
  core.def(
      "read",
      [](std::string name, std::string text, bool is_built_in) {
        return Held{with_options({std::move(name), std::move(text), is_built_in}, {})};
      },
      WithoutGil());
}

void define_call(py::module_& core) {
  py::class_<Call>(core, "Call")
      .def(py::init())
      .def(
          "perform",
          [](Call& call, const std::string& command, const Words& words,
             const std::vector<Held>& held) {
            std::vector<SharedStudy> studies(held.size());
            std::ranges::transform(held, studies.begin(), &Held::study);
            return call.perform(command, words, studies);
          },
          WithoutGil())
      .def("study",
           [](const Call& call) {
             return call.study() ? std::optional(Held{call.study()}) : std::nullopt;
           })
      .def("text", [](const Call& call) { return py::bytes(call.text()); })
      .def("stop", &Call::stop, WithoutGil())
      .def("progress", &Call::progress);
}

}  // namespace
}  // namespace trundle::python

PYBIND11_MODULE(_core, core) {
  using namespace trundle;
  pybind11::register_local_exception_translator(python::translate);
  core.attr("version") = version();
  core.def("commands", python::describe_commands);
  core.def("quantity", parse_any_quantity);
  core.def("set_program_folder",
           [](const std::string& folder) { set_program_folder(path_from(folder)); });
  python::define_study(core);
  python::define_call(core);
}
