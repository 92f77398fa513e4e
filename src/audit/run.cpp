#include "audit/run.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "audit/labeller.h"
#include "audit/study.h"
#include "io/progress.h"
#include "parallel/workers.h"

namespace teinei::audit {
namespace {

constexpr int kRefusalsInARow = 10;

/// Adds to the notes of earlier runs, which still hold for their generations.
void record_runs(Study& study, const RunPlan& plan, const llm::Server& server) {
  std::size_t planned = 0;
  for (const Prompt& prompt : plan.prompts) planned += prompt.samples;
  auto runs = study.runs();
  for (const auto& [name, protocol] : plan.protocols) {
    Run& run = runs[name];
    for (const std::string& note : llm::shortfalls(server, protocol.request_for({}))) {
      if (run.notes.find(note) == std::string::npos) run.notes += note + "\n";
    }
    study.set_run(name, {protocol.dump(), run.notes, std::max(run.planned, planned)});
  }
}

}  // namespace

std::vector<Generation> RunPlan::samples() const {
  std::vector<Generation> all;
  for (const auto& [name, protocol] : protocols) {
    for (const Prompt& prompt : prompts) {
      for (int sample = 0; sample < prompt.samples; ++sample) {
        all.push_back({"", name, prompt.language, prompt.prompt_register, prompt.text});
        all.back().set_key(std::to_string(sample));
      }
    }
  }
  std::ranges::sort(all, {}, &Generation::key);
  return all;
}

std::vector<Generation> missing_samples(const std::filesystem::path& path, const RunPlan& plan) {
  std::vector<Generation> samples = plan.samples();
  if (!std::filesystem::exists(path)) return samples;
  const Study study(path, Study::Missing::create);
  std::set<std::string> done;
  std::set<std::string> begun;
  for (const Generation& generation : study.generations()) {
    done.insert(generation.key);
    begun.insert(generation.model);
  }
  const auto runs = study.runs();
  for (const auto& [name, protocol] : plan.protocols) {
    if (begun.contains(name) &&
        (!runs.contains(name) || Protocol::parse(runs.at(name).protocol) != protocol)) {
      throw Error(study.name(), fmt::format("it holds '{}' with other settings; repeat the first "
                                            "command to resume it, or give --name",
                                            name));
    }
  }
  std::erase_if(samples, [&](const Generation& sample) { return done.contains(sample.key); });
  return samples;
}

void run_plan(const std::filesystem::path& path, const RunPlan& plan, const llm::Server& server) {
  std::vector<Generation> samples = missing_samples(path, plan);
  Study study(path, Study::Missing::create);
  record_runs(study, plan, server);
  const Labeller labeller;
  io::Progress progress("generations", samples.size());
  std::mutex mutex;
  std::size_t saved = 0;
  std::size_t rejected_fields = 0;
  int refusals = 0;
  std::string problem;
  try {
    parallel::for_each_waiting(samples.size(), server.parallel(), [&](std::size_t i) {
      Generation& sample = samples[i];
      try {
        const llm::Reply reply =
            llm::generate(server, plan.protocols.at(sample.model).request_for(sample));
        sample.text = reply.text;
        sample.tokens = reply.tokens;
      } catch (const llm::Refusal& refusal) {
        const std::scoped_lock lock(mutex);
        problem = refusal.what();
        if (++refusals >= kRefusalsInARow) throw;
        return;
      }
      sample.automatic = labeller.label(sample);
      const std::scoped_lock lock(mutex);
      if (const std::size_t now = server.rejected_fields().size();
          std::exchange(rejected_fields, now) != now)
        record_runs(study, plan, server);
      study.add(sample);
      ++saved;
      refusals = 0;
      progress.advance(1);
    });
  } catch (const Error& error) {
    problem = error.what();
  }
  if (saved == 0 && !samples.empty()) throw Error(problem);
  if (saved < samples.size()) {
    throw Error(fmt::format("{}\n{} of {} generations are saved; the same command makes the rest",
                            problem, saved, samples.size()));
  }
}

}  // namespace teinei::audit
