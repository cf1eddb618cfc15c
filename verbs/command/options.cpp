#include <fmt/core.h>

#include <algorithm>

#include "base/wording.hpp"
#include "verbs/verbs.hpp"

namespace pzl {
namespace {

void check_operands(const Verb& verb, const std::vector<std::string>& operands) {
  const std::vector<std::string_view> wanted = split(verb.operands, ' ');
  const std::string usage =
      fmt::format("usage: pzl {}{}{}", verb.name, wanted.empty() ? "" : " ", verb.operands);
  if (operands.size() < wanted.size() && !wanted[operands.size()].starts_with('[')) {
    throw UsageError(fmt::format("`pzl {}` needs {}", verb.name, wanted[operands.size()]), usage);
  }
  if (operands.size() > wanted.size() && !verb.operands.ends_with("...")) {
    const std::string& extra = operands[wanted.size()];
    const bool sets = extra.find('=') != std::string::npos && has_word(verb.flags, "PUZZLE");
    throw UsageError("unexpected argument " + in_quotes(extra),
                     sets ? "to set a param, write -D " + extra : usage);
  }
}

// Of each pair, one would have to be ignored.
void check_clashes(const Verb& verb, const Options& options) {
  using Use = std::pair<std::string_view, bool>;
  const Use estimate{"--estimate", options.estimate}, limit{"--limit", options.limit.has_value()};
  const Use checkpoint{"--checkpoint", options.checkpoint.has_value()};
  const Use shard{"--shard", options.shard.has_value()};
  const Use givens{"--givens", options.givens.has_value()},
      each{"--for", !options.for_each.empty()};
  const Use seed{"--seed", options.seed && verb.name == "solve"}, all{"--all", options.all};
  const Use several{"a --limit above 1", options.limit && *options.limit > 1};
  const Use clashes[][2] = {{estimate, limit},  {estimate, checkpoint}, {estimate, shard},
                            {estimate, givens}, {checkpoint, each},     {checkpoint, givens},
                            {shard, givens},    {shard, each},          {seed, all},
                            {seed, several},    {seed, shard}};
  for (const auto& [one, other] : clashes) {
    if (one.second && other.second) {
      throw Refusal(fmt::format("{} and {} cannot be used together", one.first, other.first));
    }
  }
}

}  // namespace

void check_options(const Verb& verb, const Options& options) {
  check_operands(verb, options.operands);
  check_clashes(verb, options);
  if (options.seed && !options.estimate && has_word(verb.flags, "--estimate"))
    throw Refusal("--seed goes only with --estimate");

  auto stdin_uses = std::ranges::count(options.operands, "-") + (options.givens == "-" ? 1 : 0);
  for (const Options::ParamValues& param : options.for_each) {
    if (std::ranges::count(options.for_each, param.name, &Options::ParamValues::name) > 1 ||
        std::ranges::count(options.settings, param.name, &Setting::name) > 0) {
      throw Refusal(in_quotes(param.name) + " is set by --for, and again by --for or -D");
    }
    stdin_uses += param.list == "@-" ? 1 : 0;
  }
  if (stdin_uses > 1) throw Refusal("only one file can be `-`, the standard input");
}

}  // namespace pzl
