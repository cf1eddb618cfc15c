// A DLX file as a model, and as .pzl text that means the same.
#include <fmt/core.h>

#include <map>

#include "base/wording.hpp"
#include "dsl/formats/dlx.hpp"
#include "dsl/formats/import.hpp"

namespace pzl::lang {
namespace {

constexpr std::size_t kMostDropWarnings = 5;
constexpr std::size_t kTermsPerLine = 8;

void declare_options(const DlxFile& file, Model& model) {
  model.domains = {{Sort::Number, {0, 1}}, {Sort::Number, {0}}};
  for (const DlxFile::Option& option : file.options) {
    const SlotId slot(model.unknowns.size());
    model.unknowns.emplace_back(option.dropped ? 1 : 0);
    model.variables.push_back({fmt::format("option{}", slot + 1), slot, 1, {}, option.span});
  }
}

NodeId item_holds(const DlxFile::Item& item, Model& model) {
  std::vector<NodeId> taken;
  std::vector<Integer> data;
  for (const DlxFile::Use use : item.uses) {
    taken.push_back(unknown_node(model, SlotId(use.option)));
    data.emplace_back(item.primary ? 1 : use.colour);
  }
  Graph& graph = model.graph;
  if (!item.primary) return graph.make(Op::Agree, std::move(taken), std::move(data));
  data.emplace_back(0);
  const NodeId sum = graph.make(Op::Sum, std::move(taken), std::move(data));
  const NodeId fewest = graph.constant(item.fewest), most = graph.constant(item.most);
  if (fewest == most) return graph.make(Op::Equal, {sum, most});
  return graph.make(Op::And,
                    {graph.make(Op::AtMost, {fewest, sum}), graph.make(Op::AtMost, {sum, most})});
}

std::vector<Diagnostic> drop_warnings(const DlxFile& file) {
  std::vector<Diagnostic> warnings;
  std::size_t dropped = 0;
  for (const DlxFile::Option& option : file.options) {
    if (!option.dropped || ++dropped > kMostDropWarnings) continue;
    warnings.push_back({Diagnostic::Severity::Warning, option.span,
                        "this option has no primary item, and is dropped"});
  }
  if (dropped > kMostDropWarnings) {
    warnings.back().help = counted(dropped, "option") + " are dropped in all";
  }
  return warnings;
}

std::string call_over(std::string_view function, const std::vector<std::string>& terms) {
  return fmt::format("{}({})", function, pzl_list(terms, kTermsPerLine));
}

// The options of one colour count as one, however many of them are taken.
std::string item_rule_text(const DlxFile::Item& item) {
  std::map<std::uint32_t, std::vector<std::string>> by_colour;
  for (const DlxFile::Use use : item.uses) {
    by_colour[use.colour].push_back(fmt::format("take[{}]", use.option));
  }
  std::vector<std::string> terms = by_colour[0];
  for (const auto& [colour, options] : by_colour) {
    if (colour != 0) terms.push_back(options.size() == 1 ? options[0] : call_over("max", options));
  }
  if (!item.primary && terms.size() <= 1) return {};
  const std::string sum = call_over("sum", terms);
  if (!item.primary || item.fewest == 0) return fmt::format("{} <= {}", sum, item.most);
  return item.fewest == item.most ? fmt::format("{} == {}", sum, item.most)
                                  : fmt::format("{} <= {} <= {}", item.fewest, sum, item.most);
}

}  // namespace

Loaded load_dlx(SourceFile& source, const Stop& stop) {
  const DlxFile file = read_dlx(source.text, stop);
  Loaded loaded;
  Model& model = loaded.model;
  declare_options(file, model);
  for (const DlxFile::Item& item : file.items) {
    stop.throw_if_requested();
    model.rules.push_back(
        {Rule::Kind::Require, item_holds(item, model), item.span, TextId(model.texts.size())});
    model.texts.emplace_back(item.name);
  }
  loaded.diagnostics = drop_warnings(file);
  loaded.fingerprint = file.fingerprint;
  model.files.push_back(std::move(source));
  return loaded;
}

std::string dlx_as_pzl(const DlxFile& file) {
  std::string text =
      "# An exact-cover problem, with one rule per item. take[i] is 1 if option i + 1 is taken.\n";
  text += file.options.empty() ? "var take in 0..0\n\n"
                               : fmt::format("var take[{}] in 0..1\n\n", file.options.size());
  for (const DlxFile::Item& item : file.items) {
    const std::string rule = item_rule_text(item);
    if (!rule.empty()) text += fmt::format("require {}: {}\n", pzl_string(item.name), rule);
  }
  for (std::size_t option = 0; option < file.options.size(); ++option) {
    if (!file.options[option].dropped) continue;
    text += fmt::format("require \"no primary item\": take[{}] == 0\n", option);
  }
  return text;
}

}  // namespace pzl::lang
