// The one place that chooses among the methods.
//
// Work goes in growing rounds. In each, the leader has a turn, and every rival a share of that by
// how good it looks. Nothing is thrown away and no share falls to nothing, so however wrong the
// estimates are, the cost is within a fixed factor of the best method's. Choices rest on counted
// Work and seeded samples, so on one thread they are the same in every run.
#pragma once

#include <cmath>
#include <deque>
#include <set>

#include "engine/solve/contender.hpp"
#include "engine/solve/query.hpp"

namespace pzl {

enum class Question { One, Unique, All, Best };

// What a limit on the number of solutions asks.
Question question_of(const std::optional<Integer>& limit);

struct Task {
  std::vector<Job> jobs;
  // If there are any, layered counts take these instead: a cut's sectors would each fill the layers
  // with much the same states.
  std::vector<Job> uncut;
  Question question = Question::All;
  // `watch` is expected to end it at about this many solutions.
  std::optional<Integer> enough;
  // If set, gets the kept solutions, in an order that does not depend on threads.
  const SolutionVisitor* visit = nullptr;
  // Hears the share done and what one method has found, and returns whether to go on. It is
  // also called at the finish.
  std::function<bool(double, const Tallies&)> watch = [](double, const Tallies&) { return true; };
  // Deciders have no tree, so what is saved, dealt out or sampled must do without them.
  bool with_deciders = false;
  Standing* standing = nullptr;  // For Question::Best, which has one job.
};

class Schedule {
 public:
  enum class Status { Paused, Finished, Ended };

  // The puzzle and the query must outlive it. Throws Stopped and Refusal, as do the runs.
  Schedule(Compiled& puzzle, Query& query, Task task);
  Schedule(const Schedule&) = delete;
  ~Schedule();

  // Goes on until the work in all is about `until`. A later call goes on from there.
  Status run(double until = HUGE_VAL);
  // The same, but it cuts no round short, so the pause changes no choice.
  Status run_past(double work);
  // Goes on for at least `work`, and then until the leader is a search that has been settled on.
  Status settle(double work = 0);
  // A search has done this much more by other means. The layered counts get their shares of that,
  // and go on for as long as one of them leads.
  Status share_with_layers(double work);

  // Those of the method that finished, or else that has found the most.
  const Tallies& tallies() const;
  Method leader() const { return leader_->method; }
  double work() const { return work_; }
  // From then on it may use threads, and nothing that is shown may depend on its work.
  bool is_settled() const { return settled_; }
  // The work that the leader is thought to need yet.
  double remaining() const { return remaining(*leader_); }

 private:
  struct Entry {
    Method method;
    std::unique_ptr<Contender> contender;  // Null before it enters and after it drops out.
    bool dropped = false;
    double credit = 0;
    double not_enough = 0;  // A budget that it could not be compiled for.
    Stats::Effort effort;
    std::optional<Assignment> held;  // Its one solution, if the order is another's.
    bool has_second = false;
    std::string instruction_set = "scalar";
  };

  void enter_first_guess();
  void play_head_start();
  void play_round(double most);
  double give_shares(const Entry& first_up, double round, bool to_layers_only);
  void give_turn(Entry& entry, double budget, unsigned threads);
  void give_sample(Entry& entry, double budget);
  template <class Action>
  void charge(Entry& entry, Action action);
  void end(const Entry& entry, Status status);
  void finish(Entry& entry);
  bool deliver(Entry& entry, const Assignment& solution);
  bool show(const Assignment& solution);

  void admit(Entry& entry);
  void enter(Entry& entry, double cost, const std::string& why);
  void drop(Entry& entry, const std::string& why);
  void drop_the_useless();
  void choose_leader();
  void consider_settling();

  double first_step(const Entry& entry) const;
  std::optional<double> entry_cost(const Entry& entry) const;
  double handicap(const Entry& entry) const;
  double entry_allowance() const;
  std::optional<Contender::Estimate> estimate(const Entry& entry) const;
  Contender::Estimate outlook(const Entry& entry) const;
  double remaining(const Entry& entry) const;
  double least_share() const;
  double share_of(const Entry& entry) const;
  double decider_share(const Entry& entry) const;
  double found_by_searches() const;
  bool only_refutes(const Entry& entry) const {
    return is_layered(entry.method) && entry.method != Method::BestLayers && sifts_;
  }
  bool has_rivals() const;
  bool has_cheap_nodes() const;  // Those of the first guess.
  const Entry* find(Method method) const;
  void note(std::string_view verb, const Entry& entry, const std::string& why);

  Compiled& puzzle_;
  Query& query_;
  const Policy& policy_;
  const Task task_;
  const bool
      sifts_;  // Solutions must be looked at, so a layered count can only show that there is none.
  std::deque<Entry> entries_;  // The first guess first.
  Entry* leader_ = nullptr;
  const Entry* ender_ = nullptr;
  Entry* orderer_ = nullptr;     // Whose solutions are shown, but for those that deciders put in.
  const Entry* only_ = nullptr;  // It works alone until it drops out.
  Status status_ = Status::Paused;
  bool settled_ = false;
  double work_ = 0;  // Compiling included.
  double work_elsewhere_ = 0;
  std::uint64_t shown_ = 0, shown_by_deciders_ = 0;
  std::set<Assignment> remembered_;  // The visible parts of those, and of the first few others.
};

}  // namespace pzl
