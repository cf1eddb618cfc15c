// Every threshold of the chooser. None changes an answer. Amounts of work are in units of Work.
#pragma once

#include <string_view>
#include <vector>

namespace pzl {

class Policy {
  // The changes that no threshold has taken yet.
  std::vector<std::string_view> changes_;
  double named(std::string_view name, double usual);

 public:
  // The usual values, with changes such as "growth=1,settle=0". Throws Refusal.
  explicit Policy(std::string_view changes);
  // With the changes in the environment variable PZL_POLICY.
  static const Policy& standard();

  // The first round, on top of the work of reading the model. Each later one adds `growth` of all
  // the work so far.
  double first_round = named("first_round", 2e5);
  double growth = named("growth", 0.5);
  // Once no layered count looks better, a turn is at least this: bit sets sweep only in long ones.
  double least_turn = named("least_turn", 2e6);

  // What a rival gets of the leader's round: before it has an estimate, and if its estimate is as
  // good as the leader's. A worse estimate gets less in proportion, down to the question's least.
  double unknown_share = named("unknown_share", 0.35);
  double level_share = named("level_share", 0.2);
  double least_share_for_all = named("least_share_for_all", 1.0 / 64);
  double least_share_for_few = named("least_share_for_few", 1.0 / 16);
  // Rivals work on one thread while a layered count in slices waits, however many it has.
  double least_share_by_slices = named("least_share_by_slices", 1.0 / 512);
  // What the first guess gets of a leader that has overrun its estimate.
  double share_when_overrun = named("share_when_overrun", 0.6);
  // For all the rivals together.
  double most_shares = named("most_shares", 0.75);

  // A rival may be compiled for this share of the work that the leader still needs, or has had; but
  // for no more than `entry_advance` times all the work so far.
  double entry_of_remaining = named("entry_of_remaining", 0.0625);
  double entry_of_work = named("entry_of_work", 0.125);
  double entry_advance = named("entry_advance", 8);
  // The cost of compiling, per unit of the work of reading the model.
  double compile_cost = named("compile_cost", 1);
  // On top of that, for ordering the backtracker's slots.
  double backtracker_cost = named("backtracker_cost", 1e6);
  // What any other method costs just to start, in cold code and fresh memory. It matters only
  // beside a layered count, whose estimate runs ahead of it while its layers grow.
  double cold_start = named("cold_start", 1e6);

  // Samples are rough, so a rival takes the lead only if its estimate is this much of the leader's.
  double clearly_faster = named("clearly_faster", 0.7);
  // A challenger's estimate counts double if it is from this many dives, and more if from fewer.
  double telling_dives = named("telling_dives", 16);
  // The pace so far may move an estimate by the square root of this.
  double pace_trust = named("pace_trust", 256);
  // A sample that has been overrun more than this many times says nothing of what is left.
  double most_overrun = named("most_overrun", 64);
  // Dancing links are a rival of bit sets only where a node costs those this much, or the end may
  // be this far. The two break ties differently, so one tree can dwarf the other.
  double links_node = named("links_node", 500);
  double links_far = named("links_far", 3e10);
  // Where the rules are exact cover by nature, the other family costs and needs this many times
  // what it seems to. Its trees there are lopsided, and samples miss nearly all of them.
  double away_from_home = named("away_from_home", 8);
  // Bit sets learn which subtrees to sweep. As a rival they are taken to gain this many times their
  // speed by that, half of it after so much work.
  double warming_gain = named("warming_gain", 5);
  double warming_work = named("warming_work", 2e8);
  // Bit sets branch in a dense tree if the matrix has this much appeal for one.
  double dense_from = named("dense_from", 0.25);
  // Estimates are of whole trees, and a solution may come long before the end. So when one or two
  // will do, a rival leads only if it promises to end within so many times the work so far.
  double reach_for_one = named("reach_for_one", 1);
  double reach_for_unique = named("reach_for_unique", 64);
  // Estimates are multiplied by this. Only tests change it.
  double optimism = named("optimism", 1);

  // Probing is for trees with few solutions. Each step tries so many values.
  double plenty_of_solutions = named("plenty_of_solutions", 8);
  double probing_after = named("probing_after", 2e6);
  double probing_nodes = named("probing_nodes", 2);  // Per slot: a mere dive has no use for it.
  double entry_for_probing = named("entry_for_probing", 1);  // In place of `entry_of_work`.
  double probing_trials = named("probing_trials", 2000);

  // Deciders have no estimates. They enter after this much work, and `sat` after the second figure
  // more for each value and placement.
  double deciders_after = named("deciders_after", 1e6);
  double literal_cost = named("literal_cost", 1000);
  // Each gets its full share of the round if the leader needs this many times the work so far, and
  // less in proportion. A listing keeps to one thread, so that they may show what they find, until
  // the leader needs under a quarter of that.
  double deciders_reach = named("deciders_reach", 128);
  double decider_share = named("decider_share", 0.75);
  // Where the rules suit clauses, `sat` has a larger share, and gets at least `at_home` of it, as
  // samples of such trees miss nearly all of them. If reading the model is more work than
  // `head_start_from`, it also goes first, for `head_start` times that work.
  double sat_share = named("sat_share", 3);
  double at_home = named("at_home", 0.33);
  double head_start_from = named("head_start_from", 3e5);
  double head_start = named("head_start", 100);
  // They give way to a search that has found this many solutions.
  double small_count = named("small_count", 1000);
  // In looking for the best, branch and bound leads, and these are the others' shares.
  double sat_share_for_best = named("sat_share_for_best", 0.5);
  double restarts_share_for_best = named("restarts_share_for_best", 0.125);
  double table_share_for_best = named("table_share_for_best", 1);
  // The index of a decider or of the best-value table, which then works alone where it can.
  double only = named("only", 0);

  // The first try to prove that helpers follow from the rest, and the last.
  double helper_proof = named("helper_proof", 4e6);
  double last_helper_proof = named("last_helper_proof", 4e9);

  // A layered count starts again if a step takes its entry allowance and this many turns.
  double layer_surprise = named("layer_surprise", 8);
  // While its states do not merge, its layers are expected to grow this many times.
  double layer_growth = named("layer_growth", 32);
  // A larger layer must show merging: at least sqrt(states / free_states) ways to each state.
  double free_states = named("free_states", 1 << 18);
  // A layer several times this size is split into slices, which threads can share. A count that is
  // over in a moment would not repay that.
  double slice_states = named("slice_states", 4096);
  double slices_after = named("slices_after", 2e7);

  // Until then, all is done on one thread, so that no output depends on their number. A listing
  // that has shown nothing waits for a leader whose estimate is under `hopeless`.
  double settle = named("settle", 3e7);
  double settle_overrun = named("settle_overrun", 16);  // Times as long, if the leader has overrun.
  double hopeless = named("hopeless", 1e13);

  // The symmetries of the rules are looked for after this much work, and this many times that of
  // reading the model.
  double symmetry_after = named("symmetry_after", 1.5e6);
  double symmetry_reading = named("symmetry_reading", 16);
  // A layered count that will have ended within this much is left alone.
  double short_layers = named("short_layers", 3e7);
  // The look gets this share of the work so far. Once some are found, and all solutions are wanted,
  // it gets as much of what a search still needs.
  double symmetry_share = named("symmetry_share", 1.0 / 16);
  // Estimates may be far too high, so that is at most so many times the work so far: while there is
  // one case; for each time that the search has been halved; and in all.
  double trunk_advance = named("trunk_advance", 1);
  double advance_per_halving = named("advance_per_halving", 4);
  double symmetry_advance = named("symmetry_advance", 8);
  // Splitting a case may cost this share of the search that it stands for.
  double split_share = named("split_share", 1.0 / 24);
  // From this many on, cases that leave isomorphic rules are merged.
  double many_symmetries = named("many_symmetries", 1000);
  double most_sectors = named("most_sectors", 4096);
  // A count starts again on a cut that promises so many times its speed; a layered count, on one
  // sector that stands for so many times as many parts.
  double cut_gain = named("cut_gain", 1.3);
  double trunk_gain = named("trunk_gain", 16);
  // Where a few solutions will do, a cut search runs beside the plain one, with this share of it.
  double cut_share = named("cut_share", 0.25);
  // A checkpointed count keeps the cut that it has after this much work.
  double long_cut = named("long_cut", 1e9);

  // A listing that has found nothing after this looks at the components one by one.
  double components_after = named("components_after", 2e7);
  // Each line of a file is searched side by side with others for this long.
  double bulk_glance = named("bulk_glance", 2e7);
  // One run of a batch stays on its first method for this long.
  double batch_glance = named("batch_glance", 2e7);
  // A checkpointed count chooses afresh after this much at least, and spends `least_share_for_all`
  // of its work on that.
  double long_round = named("long_round", 2e9);
  // A portion is sampled after the first amount, and split if it looks to need the second.
  double portion_trial = named("portion_trial", 4e6);
  double long_portion = named("long_portion", 1.5e8);
  // `why` compiles a subset of the rules by itself after this many times the work of reading them.
  double switched_rules = named("switched_rules", 8);
  // A random solution is dived for with this many times the first round and the work of reading.
  // After that, so many are listed.
  double diving = named("diving", 100);
  double pool = named("pool", 256);
};

}  // namespace pzl
