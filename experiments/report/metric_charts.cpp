#include <algorithm>
#include <map>

#include "experiments/report/run_data.h"

namespace gipfel {
namespace {

// A plot of one field of one event. The field is a number, an estimate, or a map of named numbers.
struct ChartSpec {
  std::string event;
  std::string field;
  std::string title;
  std::string y_label;
  double y_scale = 1;
  std::string note = {};
};

const std::vector<ChartSpec> specs{
    {"strength", "score", "Against classic", "Score (%)", 100,
     "95% intervals. The opponent goes one deeper each time the model scores 75%."},
    {"round", "policy_loss", "Policy loss", "Cross-entropy", 1, "Dashed: held-out games."},
    {"round", "value_loss", "Value loss", "Squared error", 1, "Dashed: held-out games."},
    {"round", "simulations_per_second", "Self-play throughput", "Simulations a second"},
    {"round", "samples_per_second", "Learning throughput", "Samples a second"},
    {"round", "opening_variety", "Opening variety", "Distinct positions at turn 16 (%)", 100,
     "Within each round of games."},
    {"round", "mean_turns", "Game length", "Turns"},
    {"round", "learning_rate", "Learning rate", "Rate"},
    {"round", "memory_megabytes", "Memory", "Megabytes"},
    {"match", "llr", "Sequential test", "Log-likelihood ratio"},
    {"match", "score", "Score of the first player", "Score (%)", 100, "With its 95% interval."},
    {"ladder", "elo", "Ratings as games come in", "Elo"},
    {"sweep", "elo", "Ratings by stage", "Elo, mean of the seeds"}};

struct XAxis {
  std::string field;
  std::string label;
};

XAxis x_axis(const std::string& event) {
  if (event == "sweep") return {"stage", "Stage"};
  if (event == "strength" || event == "round") return {"seconds", "Run time (seconds)"};
  return {"games", "Games"};
}

// Null if there is none: a damaged line of a log can still be JSON.
const Json& member(const Json& json, const char* key) {
  static const Json none;
  return json.contains(key) ? json[key] : none;
}

class ChartBuilder {
 public:
  ChartBuilder(const ChartSpec& spec, bool overlays)
      : spec_(spec), x_(x_axis(spec.event)), overlays_(overlays) {
    chart_.title = spec.title;
    chart_.x_label = x_.label;
    chart_.y_label = spec.y_label;
    chart_.note = spec.note;
  }

  void add_line(const RunData& run, const Json& line) {
    if (member(line, "event") != spec_.event) return;
    // A tuning run's settings differ in scale, so each has a plot of its own.
    const Json& fields = spec_.event == "tune" ? member(line, "values") : line;
    if (!fields.contains(spec_.field) || !member(line, x_.field.c_str()).is_number()) return;
    const auto x = line[x_.field].get<double>();
    const Json& y = fields[spec_.field];
    if (y.is_object() && !y.contains("low")) {
      for (const auto& item : y.items())
        series(run, item.key(), false).points.push_back(point(x, item.value()));
      return;
    }
    const std::string name = line.contains("depth") ? "depth " + line["depth"].dump() : "";
    series(run, name, false).points.push_back(point(x, y));
    if (line.contains("held_out") && line["held_out"].contains(spec_.field)) {
      series(run, name, true).points.push_back(point(x, line["held_out"][spec_.field]));
    }
  }

  void add_guides(const RunData& run) {
    if (!chart_.guides.empty()) return;
    if (spec_.field == "score") chart_.guides = {{"even", 50}};
    const Json& result = run.summary.at("result");
    if (spec_.field == "llr" && result.contains("sprt")) {
      chart_.guides = {{"accept H1", result["sprt"].at("upper")},
                       {"accept H0", result["sprt"].at("lower")}};
    }
  }

  const LineChart& chart() const { return chart_; }

 private:
  Point point(double x, const Json& y) const {
    const auto scaled = [&](const Json& number) {
      return number.is_number() ? number.get<double>() * spec_.y_scale : NAN;
    };
    if (!y.is_object()) return {x, scaled(y)};
    return {x, scaled(member(y, "value")), scaled(member(y, "low")), scaled(member(y, "high"))};
  }

  Series& series(const RunData& run, const std::string& part, bool held_out) {
    std::string name = part.empty() ? run.name : (overlays_ ? run.name + ": " : "") + part;
    const int colour = colours_.try_emplace(name, static_cast<int>(colours_.size())).first->second;
    if (held_out) name += ", held out";
    const auto found = std::ranges::find(chart_.series, name, &Series::name);
    return found != chart_.series.end()
               ? *found
               : chart_.series.emplace_back(Series{name, {}, held_out, colour});
  }

  const ChartSpec& spec_;
  XAxis x_;
  bool overlays_;
  LineChart chart_;
  std::map<std::string, int> colours_;
};

}  // namespace

std::vector<LineChart> metric_charts(const std::vector<RunData>& runs) {
  std::vector<ChartSpec> wanted = specs;
  for (const RunData& run : runs) {
    for (const Json& row : run.summary.at("result").value("parameters", Json::array())) {
      const auto setting = row.at("setting").get<std::string>();
      if (std::ranges::count(wanted, setting, &ChartSpec::field) == 0) {
        wanted.push_back({"tune", setting, setting + " over SPSA steps", "Value"});
      }
    }
  }
  std::vector<LineChart> charts;
  for (const ChartSpec& spec : wanted) {
    ChartBuilder builder(spec, runs.size() > 1);
    for (const RunData& run : runs) {
      for (const Json& line : run.metrics) builder.add_line(run, line);
      builder.add_guides(run);
    }
    charts.push_back(builder.chart());
  }
  return charts;
}

}  // namespace gipfel
