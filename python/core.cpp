// The module gander._core. The package around it has the defaults, the types and the handling of Ctrl-C.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <ranges>
#include <set>

#include "base/files.hpp"
#include "base/parallel.hpp"
#include "planner/api/gander.hpp"
#include "planner/model/model_file.hpp"

namespace gander {
namespace {

namespace py = pybind11;
using namespace py::literals;
using planner::FeatureTable;
using std::optional;
using std::string;
using std::vector;

// Users' files need not be UTF-8.
py::str text(std::string_view bytes) {
  return py::bytes(bytes).attr("decode")("utf-8", "surrogateescape");
}

template <class Strings>
py::tuple texts(const Strings& strings) {
  py::list list;
  for (const string& item : strings) list.append(text(item));
  return {list};
}

template <class Job>
auto without_gil(const Job& job) {
  const py::gil_scoped_release released;
  return job();
}

void raise_in_python(std::exception_ptr failure) {  // NOLINT(performance-unnecessary-value-param)
  try {
    if (failure) std::rethrow_exception(failure);
  } catch (const Error& error) {
    const py::object type = py::module_::import("gander").attr("GanderError");
    py::set_error(type, type(text(error.what()), static_cast<int>(error.code())));
  }
}

py::dict fields(const FoundPlan& plan) {
  return py::dict("steps"_a = texts(plan.steps), "cost"_a = plan.cost, "text"_a = text(plan.text));
}

py::dict run_plan(const StopSignal& stop, const string& domain, const string& problem, const string& model,
                  const string& search, const string& heuristic, size_t threads, uint64_t seed, bool shorten,
                  bool anytime, const string& device, bool fallback, const py::function& on_plan) {
  const PlanJob job{domain,
                    problem,
                    model,
                    {.search = search,
                     .heuristic = heuristic,
                     .threads = threads,
                     .seed = seed,
                     .shorten = shorten,
                     .anytime = anytime,
                     .device = device,
                     .falls_back = fallback}};
  const PlanResult result = without_gil([&] {
    return plan(job, stop, [&](const FoundPlan& better) {
      const py::gil_scoped_acquire held;
      on_plan(fields(better));
    });
  });
  return py::dict("status"_a = static_cast<int>(result.status), "expanded"_a = result.totals.expanded,
                  "evaluated"_a = result.totals.evaluated, "generated"_a = result.totals.generated);
}

py::dict run_train(const StopSignal& stop, const string& domain, const vector<string>& tasks,
                   const string& output, const string& plans, const string& save_plans,
                   optional<size_t> rounds, optional<size_t> threads, uint64_t seed, bool is_paper,
                   optional<uint32_t> depth, bool multiset, bool static_atoms, const optional<string>& fit,
                   const vector<string>& without, const string& kind, const string& aggregation,
                   optional<size_t> width, optional<uint64_t> updates, const string& device,
                   const py::function& on_progress) {
  TrainJob job{domain, tasks, output, {}, plans, save_plans};
  planner::Settings& settings = job.options.settings;
  settings.depth = depth;
  settings.multiset = multiset;
  settings.static_atoms = static_atoms;
  if (fit) settings.method = planner::method_named(*fit);
  settings.is_paper = is_paper;
  for (const string& technique : without) settings.switch_off(technique);
  settings.choose_kind(kind, aggregation, width, updates, device);
  job.options.rounds = rounds;
  job.options.threads = threads.value_or(available_cores());
  job.options.seed = seed;
  const auto say = [&](const string& line) {
    const py::gil_scoped_acquire held;
    on_progress(text(line));
  };
  const optional<TrainedModel> model = without_gil([&] { return train(job, stop, {.on_progress = say}); });
  if (!model && stop.raised())
    throw Error(ExitCode::out_of_time, "wrote no model, as the time limit came first");
  if (!model) {
    throw Error(ExitCode::gave_up,
                "wrote no model, as no training task was solved: add smaller tasks, or give plans");
  }
  const planner::TrainReport& report = model->report;
  return py::dict("members"_a = texts(model->members), "rounds"_a = report.rounds, "tasks"_a = report.tasks,
                  "labelled"_a = report.labelled, "quality"_a = report.quality, "trust"_a = report.trust());
}

py::dict run_validate(const string& domain, const string& problem, const optional<string>& file,
                      const string& steps) {
  const auto [verdict, length] = without_gil([&] {
    return file ? validate(domain, problem, read_file(*file), *file) : validate(domain, problem, steps);
  });
  return py::dict("valid"_a = verdict.valid, "cost"_a = verdict.valid ? optional(verdict.cost) : std::nullopt,
                  "failed_step"_a = verdict.failed_step > 0 ? optional(verdict.failed_step) : std::nullopt,
                  "reason"_a = text(verdict.reason));
}

FeatureTable run_features(const StopSignal& stop, const string& domain, const vector<string>& tasks,
                          const string& plans, optional<uint32_t> depth, bool multiset, bool static_atoms,
                          bool is_paper, const string& columns, size_t member, const FeatureTable* like) {
  return without_gil([&] {
    return features({domain, tasks, plans, depth, multiset, static_atoms, is_paper, columns, member, like},
                    stop);
  });
}

// The names that a model's weights depend on.
py::dict model_symbols(const string& file) {
  const string content = read_file(file);
  const auto domain = planner::domain_outline(content, file);
  std::set<string> predicates;
  std::set<string> types;
  std::set<string> constants;
  for (const pddl::Predicate& predicate : domain->predicates) predicates.insert(predicate.name);
  for (const planner::Member& member : planner::parse_model(content, *domain, file).members) {
    for (const auto& [label, meaning] : member.heuristic.vocabulary.meanings) {
      for (const string& trait : meaning.kinds | std::views::join) {
        if (trait.starts_with("- ")) types.insert(trait.substr(2));
        if (trait.starts_with("= ")) constants.insert(trait.substr(2));
      }
    }
  }
  return py::dict("predicates"_a = texts(predicates), "types"_a = texts(types),
                  "constants"_a = texts(constants));
}

void bind_table(py::module_& module) {
  py::class_<FeatureTable>(module, "Table")
      .def_property_readonly("columns", &FeatureTable::columns)
      .def_readonly("unknown_colours", &FeatureTable::unknown_colours)
      .def("tasks", [](const FeatureTable& table) { return texts(table.tasks); })
      .def("names",
           [](const FeatureTable& table) { return text(without_gil([&] { return format_names(table); })); })
      .def("rows",
           [](const FeatureTable& table) {
             vector<std::tuple<size_t, uint32_t, uint32_t, pddl::Cost>> rows;
             rows.reserve(table.rows.size());
             for (const auto& [end, task, step, cost_left] : table.rows)
               rows.emplace_back(end, task, step, cost_left);
             return rows;
           })
      .def("take_entries",
           [](FeatureTable& table) {
             const learning::SparseRow entries = std::exchange(table.entries, {});
             return py::bytes(reinterpret_cast<const char*>(entries.data()),
                              entries.size() * sizeof entries[0]);
           })
      .def("save_columns", [](const FeatureTable& table, const string& file) {
        without_gil([&] { write_file(file, format_columns(table)); });
      });
}

}  // namespace
}  // namespace gander

PYBIND11_MODULE(_core, module) {
  using namespace gander;
  py::register_local_exception_translator(raise_in_python);
  module.attr("version") = GANDER_VERSION;
  py::class_<StopSignal>(module, "Stop")
      .def(py::init())
      .def("after", [](StopSignal& stop, double seconds) { stop.stop_after(seconds); })
      .def("request", [](StopSignal& stop) { stop.requested = true; });
  bind_table(module);
  module.def("plan", run_plan, "stop"_a, "domain"_a, "problem"_a, "model"_a, "search"_a, "heuristic"_a,
             "threads"_a, "seed"_a, "shorten"_a, "anytime"_a, "device"_a, "fallback"_a, "on_plan"_a);
  module.def("train", run_train, "stop"_a, "domain"_a, "tasks"_a, "output"_a, "plans"_a, "save_plans"_a,
             "rounds"_a, "threads"_a, "seed"_a, "is_paper"_a, "depth"_a, "multiset"_a, "static_atoms"_a,
             "fit"_a, "without"_a, "kind"_a, "aggregation"_a, "width"_a, "updates"_a, "device"_a,
             "on_progress"_a);
  module.def("validate", run_validate, "domain"_a, "problem"_a, "file"_a, "steps"_a);
  module.def("features", run_features, "stop"_a, "domain"_a, "tasks"_a, "plans"_a, "depth"_a, "multiset"_a,
             "static_atoms"_a, "is_paper"_a, "columns"_a, "member"_a, "like"_a);
  module.def("model_symbols", model_symbols);
  module.def("shipped_models", [](const string& folder) { return texts(shipped_models(folder)); });
  module.def("find_model", [](const string& name, const string& folder) {
    return py::bytes(find_model(name, folder).string());
  });
}
