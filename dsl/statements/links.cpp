// The statements `links` and `regions`.
#include "dsl/values/links.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"
#include "dsl/fault.hpp"
#include "dsl/statements/statements.hpp"
#include "dsl/values/coerce.hpp"
#include "dsl/values/describe.hpp"

namespace pzl::lang {
namespace {

PairSlots::Ends linked_pair(Session& session, const Value& entry) {
  const ListPtr* pair = entry.as<ListPtr>();
  if (!pair || (*pair)->size() != 2 || !(*pair)->has_only_cells()) {
    fail(fmt::format("expected a pair of cells in each entry, found {}", brief(session, entry)),
         "write `links 0..1 on [[a, b], ...]`; `pairs(cells)` and `windows(cells, 2)` give pairs");
  }
  PairSlots::Ends ends;
  for (std::size_t end = 0; end < 2; ++end) {
    ends[end] = session.need_board().region.find((*pair)->cell(end).at());
    if (!ends[end].valid()) {
      fail(fmt::format("a link cannot end at {}, which is off the board",
                       brief(session, (**pair)[end])),
           "`inside(c, board)` tells whether a cell is on the board");
    }
  }
  if (ends[0] == ends[1])
    fail(fmt::format("a link cannot join {} to itself", brief(session, (**pair)[0])));
  std::ranges::sort(ends);
  return ends;
}

}  // namespace

void Unknowns::declare_links(const Syntax& statement) {
  if (session_.links) {
    fail_repeated(statement.span, model_.links.span, "the puzzle already has its links",
                  "a puzzle has one `links` line: join lists of pairs with `+`");
  }
  const std::size_t cells = session_.need_board().cells->size();
  const ListPtr values = as_list(session_, evaluator_.evaluate(statement[0]));
  const DomainId domain = domain_of(*values);
  if (model_.domains[domain].sort == Sort::Text)
    fail("a link holds an integer, not a string", "write `links 0..1`, where 0 is no line");
  const bool are_truths = holds_only_truths(session_, *values);

  const ListPtr pairs = statement.count == 2
                            ? entries_of(session_, evaluator_.evaluate(statement[1]))
                            : adjacent_pairs(session_);
  std::vector<PairSlots::Ends> ends;
  session_.budget.work(24 * pairs->size());
  for (const Value& entry : *pairs) ends.push_back(linked_pair(session_, entry));
  sort_unique(ends);
  if (ends.empty()) session_.warn(session_.here, "there is no pair of cells here, so no link");

  const SlotId first(model_.unknowns.size());
  add_unknowns(ends.size(), domain);
  if (statement.is_helper()) mark_helpers(first, ends.size());
  session_.budget.hold(24 * (ends.size() + cells));
  LinkFacts& links = session_.links.emplace();
  links.are_truths = are_truths;
  links.touching.resize(cells);
  links.all = list_of(session_.budget, ends.size(), [&](std::size_t i) {
    const Link link{static_cast<std::uint32_t>(i)};
    for (const CellId end : ends[i]) links.touching[end].push_back(link);
    return link;
  });
  model_.links = {first, std::move(ends), statement.span};
}

void Unknowns::declare_regions(const Syntax& statement) {
  if (model_.regions != Regions::None)
    fail_repeated(statement.span, model_.regions_span, "a puzzle has only one `regions` line");
  const Regions regions = statement.count == 0                   ? Regions::Free
                          : statement[0].first == token("value") ? Regions::ByValue
                                                                 : Regions::ByLinks;
  if (statement.is_helper() && regions != Regions::Free) {
    fail("these regions add no unknown, so they cannot be helpers",
         fmt::format("put `helper` on the `{}` line instead",
                     regions == Regions::ByValue ? "values" : "links"));
  }
  joins_are_helpers_ = statement.is_helper();
  model_.regions = session_.foresight.regions = regions;
  model_.regions_span = session_.foresight.regions_span = statement.span;
  session_.foresight_fell_short |= session_.asked_without_regions;
}

void Unknowns::finish_regions() {
  if (session_.puzzle_uncertain || model_.regions == Regions::None) return;
  session_.here = model_.regions_span;
  if (model_.has_pieces()) {
    fail_at(model_.regions_span, "a puzzle cannot have both regions and pieces",
            "with pieces, `together` and `area` speak of their copies",
            {model_.pieces[0].span, "a piece is declared here"});
  }
  if (!session_.board)
    fail("regions need a board to cut up", "add a line such as `board box(4, 4)`");
  if (model_.regions == Regions::ByValue && !model_.has_values())
    fail("the board holds no values to make regions of", "add a line such as `values 1..9`");
  if (model_.regions == Regions::ByLinks && !session_.links)
    fail("there are no links to make regions of", "add a line such as `links 0..1`");
  if (model_.regions != Regions::Free) return;
  need_regions(session_);
  if (joins_are_helpers_) mark_helpers(model_.joins.first, model_.joins.ends.size());
}

}  // namespace pzl::lang
