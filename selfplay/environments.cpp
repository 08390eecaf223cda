#include "selfplay/environments.h"

#include <algorithm>

#include "core/text/rules_text.h"
#include "selfplay/work_sharing.h"

namespace gipfel {
namespace {

// Without an opponent's search, fewer games than this are not worth a thread's time.
constexpr size_t kQuickGamesInPart = 256;

}  // namespace

StepArrays::StepArrays(size_t games)
    : board(games * kSpotCount),
      counters(games * kPlainCounters),
      taking(games * kSpotCount),
      phase(games),
      action_mask(games * kStepCount),
      colour(games),
      reward(games),
      terminated(games),
      truncated(games),
      illegal_action(games) {}

Environments::Environments(EnvironmentSettings settings, size_t count)
    : settings_(std::move(settings)), episodes_(count) {
  const Rules& rules = settings_.rules;
  if (rules.has_potentials() || rules.pie) {
    throw Error("an environment has no actions for {}, so it cannot play the rules '{}'",
                rules.pie ? "the pie rule" : "potentials", rules_text(rules));
  }
  if (settings_.threads == 0) settings_.threads = usable_cores();
  for (Episode& episode : episodes_) episode.game = Game(rules);
}

StepArrays Environments::reset(const StopFlag& stop) {
  return advance([&](size_t index) { restart(episodes_[index]); }, stop);
}

StepArrays Environments::step(std::span<const int64_t> steps, const StopFlag& stop) {
  if (needs_reset_) throw Error("the environment must be reset first");
  if (steps.size() != size()) throw Error("expected {} actions, not {}", size(), steps.size());
  for (const int64_t step : steps) {
    if (step < 0 || step >= kStepCount)
      throw Error("an action is 0 to {}, not {}", kStepCount - 1, step);
  }
  const auto act = [&](size_t index) {
    Episode& episode = episodes_[index];
    if (has_ended(episode)) return restart(episode);
    const auto step = static_cast<int>(steps[index]);
    episode.agent = episode.game.position().mover;
    episode.has_forfeited = !episode.steps.allows(step);
    if (episode.has_forfeited) return;
    episode.steps.make(step);
    if (episode.steps.phase() == TurnSteps::Phase::kWhole) play(episode, episode.steps.turn());
  };
  return advance(act, stop);
}

StepArrays Environments::advance(const std::function<void(size_t)>& act, const StopFlag& stop) {
  needs_reset_ = true;
  StepArrays arrays(size());
  const auto run = [&](const ParallelFor& parallel) {
    const size_t most =
        settings_.opponent ? settings_.opponent->games_in_flight() : kQuickGamesInPart;
    const size_t part = std::clamp<size_t>(size() / settings_.threads, 1, most);
    parallel((size() + part - 1) / part, [&](size_t number) {
      const size_t first = number * part;
      const size_t end = std::min(first + part, size());
      for (size_t i = first; i < end; ++i) act(i);
      play_replies(std::span(episodes_).subspan(first, end - first), stop);
      for (size_t i = first; i < end; ++i) observe(i, arrays);
    });
  };
  if (settings_.threads == 1) {
    run(on_this_thread);
  } else {
    with_threads(settings_.threads, [&] { run(on_idle_threads); });
  }
  needs_reset_ = stop;
  return arrays;
}

void Environments::restart(Episode& episode) const {
  episode.game = Game(settings_.rules);
  episode.has_forfeited = false;
  episode.agent = settings_.colour.value_or(kColours[episode.random.below(2)]);
  episode.opponent.reset();  // An outside engine's process is then free for the next game.
  if (settings_.opponent) episode.opponent = settings_.opponent->make_player.make<Gipf>();
  await_agent(episode);
}

bool Environments::has_ended(const Episode& episode) const {
  return episode.has_forfeited || episode.game.winner() ||
         std::ssize(episode.game.turns()) >= settings_.max_turns;
}

bool Environments::awaits_opponent(const Episode& episode) const {
  return episode.opponent && episode.game.position().mover != episode.agent && !has_ended(episode);
}

void Environments::play(Episode& episode, Turn turn) const {
  episode.game.play(turn);
  await_agent(episode);
}

// Begins the agent's turn if it is due. A forced take that wins leaves the agent no step to make.
void Environments::await_agent(Episode& episode) const {
  if (episode.game.winner() || (episode.opponent && episode.game.position().mover != episode.agent))
    return;
  episode.steps.begin(settings_.rules, episode.game.position());
  if (episode.steps.phase() == TurnSteps::Phase::kWhole) episode.game.play(episode.steps.turn());
}

// The opponent thinks in all these games at once, so that their leaves make one batch.
void Environments::play_replies(std::span<Episode> episodes, const StopFlag& stop) const {
  if (!settings_.opponent) return;
  const Evaluator* const evaluator = settings_.opponent->evaluator.get();
  std::vector<Episode*> thinking;
  for (Episode& episode : episodes) {
    if (stop || !awaits_opponent(episode)) continue;
    episode.opponent->begin_turn(episode.game, episode.random);
    thinking.push_back(&episode);
  }
  std::vector<Leaf*> batch;
  while (!thinking.empty() && !stop) {
    batch.clear();
    std::erase_if(thinking, [&](Episode* episode) {
      const auto leaves = episode->opponent->next_leaves();
      batch.insert(batch.end(), leaves.begin(), leaves.end());
      if (leaves.empty()) play(*episode, episode->opponent->decide().turn);
      return leaves.empty();
    });
    if (!batch.empty()) evaluator->evaluate(batch);
  }
}

// A truncated game shows the agent's next decision, if it has one, for a learner to bootstrap from.
void Environments::observe(size_t index, StepArrays& arrays) const {
  const Episode& episode = episodes_[index];
  const auto won = episode.has_forfeited ? opponent(episode.agent) : episode.game.winner();
  Position shown = episode.game.position();
  if (episode.game.winner() || (episode.opponent && shown.mover != episode.agent)) {
    shown.mover = episode.agent;
    arrays.phase[index] = static_cast<int64_t>(TurnSteps::Phase::kPush);
  } else {
    const TurnSteps& steps = episode.steps;
    shown = steps.position();
    int32_t* const taking = &arrays.taking[index * kSpotCount];
    for_each_spot(steps.certain(), [&](Spot spot) { taking[ordinal(spot)] = 1; });
    for_each_spot(steps.optional(), [&](Spot spot) { taking[ordinal(spot)] = 2; });
    arrays.phase[index] = static_cast<int64_t>(steps.phase());
    steps.mark_allowed(
        std::span(arrays.action_mask).subspan(index * kStepCount).first<kStepCount>());
  }
  // An ended game allows any step, since its next is ignored and a sampler needs one to choose.
  if (has_ended(episode)) std::fill_n(&arrays.action_mask[index * kStepCount], kStepCount, 1);
  const PlainInputs inputs(shown);
  std::ranges::copy(inputs.board, &arrays.board[index * kSpotCount]);
  std::ranges::copy(inputs.counters, &arrays.counters[index * kPlainCounters]);
  arrays.colour[index] = static_cast<int64_t>(shown.mover);
  if (won) arrays.reward[index] = *won == episode.agent ? 1 : -1;
  arrays.terminated[index] = won ? 1 : 0;
  arrays.truncated[index] = !won && has_ended(episode) ? 1 : 0;
  arrays.illegal_action[index] = episode.has_forfeited ? 1 : 0;
}

}  // namespace gipfel
