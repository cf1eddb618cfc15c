#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <unordered_map>
#include <utility>

#include "base/hash.hpp"
#include "base/mapped.hpp"
#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "dsl/fault.hpp"
#include "dsl/formats/dlx.hpp"
#include "dsl/limits.hpp"

namespace pzl::lang {
namespace {

// Takes the first word off the text; empty if there is none.
std::string_view take_word(std::string_view& text) {
  std::size_t begin = 0, end = 0;
  while (end < text.size()) {
    const Character next =
        text[end] > ' ' && text[end] < 0x7F ? Character{'x', 1, true} : character_at(text, end);
    const bool is_gap = next.code != 'x' && (is_space(next.code) || is_invisible(next.code));
    if (is_gap && end > begin) break;
    end += next.size;
    if (is_gap) begin = end;
  }
  const std::string_view word = text.substr(begin, end - begin);
  text.remove_prefix(end);
  return word;
}

// Takes off the first line that is neither blank nor a comment, and gives it from its first word.
std::string_view take_dlx_line(std::string_view& text) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    std::string_view rest = line;
    const std::string_view first = take_word(rest);
    if (!first.empty() && first[0] != '|') return line.substr(first.data() - line.data());
  }
  return {};
}

bool is_cost(std::string_view word) {
  return word.size() > 1 && word[0] == '|' &&
         word.find_first_not_of("0123456789", 1) == std::string_view::npos;
}

class DlxReader {
 public:
  DlxReader(std::string_view text, const Stop& stop) : text_(text), stop_(stop) {}

  DlxFile read() {
    std::string_view rest = text_;
    const std::string_view items = take_dlx_line(rest);
    if (items.empty()) {
      fail_at(span_of(text_.substr(0, 0)), "this DLX file has no line of items",
              "the first line that does not start with `|` names the items");
    }
    const std::size_t item_count = checked_count(items, take_word, limits::kRules, "item");
    file_.options.reserve(checked_count(rest, take_dlx_line, limits::kUnknowns, "option"));
    file_.items.reserve(item_count);
    items_.reserve(item_count);
    read_items(items);
    for (auto line = take_dlx_line(rest); !line.empty(); line = take_dlx_line(rest)) {
      read_option(line);
    }
    file_.fingerprint = fmt::format("{:016x}", hash_);
    return std::move(file_);
  }

 private:
  Span span_of(std::string_view part) const { return span_in(text_, part); }

  std::size_t checked_count(std::string_view text, std::string_view (*take)(std::string_view&),
                            std::size_t most, std::string_view noun) const {
    std::size_t count = 0;
    for (std::string_view part = take(text); !part.empty(); part = take(text)) {
      stop_.throw_if_requested();
      if (part == "|" || ++count <= most) continue;
      fail_at(span_of(part), "this file has more than the limit of " + counted(most, noun));
    }
    return count;
  }

  // Takes a word and adds it to the fingerprint. The empty word marks the end of a line there.
  std::string_view next_word(std::string_view& line) {
    stop_.throw_if_requested();
    const std::string_view word = take_word(line);
    for (const char byte : word) hash_ = hash_onto(hash_, static_cast<unsigned char>(byte));
    hash_ = hash_onto(hash_, 0);
    return word;
  }

  void read_items(std::string_view line) {
    bool primary = true;
    for (std::string_view word = next_word(line); !word.empty(); word = next_word(line)) {
      if (word[0] == '|') {
        if (!std::exchange(primary, false)) {
          fail_at(span_of(word), "the line of items has a second `|`",
                  "one `|` divides the primary items from the secondary ones");
        }
        word.remove_prefix(1);
      }
      if (!word.empty()) read_item(word, primary);
    }
  }

  void read_item(std::string_view word, bool primary) {
    const std::size_t bar = word.find('|');
    DlxFile::Item item{word.substr(bar + 1), span_of(word), primary};
    if (item.name.empty() || item.name.find_first_of(":|") != std::string_view::npos) {
      fail_at(item.span, in_backticks(word) + " is not the name of an item",
              "a name holds neither `:` nor `|`; a multiplicity reads `2:3|name`");
    }
    if (bar != std::string_view::npos) read_multiplicity(word.substr(0, bar), item);
    const auto [known, is_new] = items_.emplace(item.name, file_.items.size());
    if (!is_new) {
      fail_repeated(item.span, file_.items[known->second].span,
                    "the item " + in_backticks(item.name) + " is named twice");
    }
    file_.items.push_back(std::move(item));
  }

  void read_multiplicity(std::string_view bounds, DlxFile::Item& item) const {
    const std::size_t colon = bounds.find(':');
    item.fewest = colon == 0 ? 0 : read_bound(bounds.substr(0, colon), item.span);
    item.most = read_bound(bounds.substr(colon + 1), item.span);
    if (!item.primary) fail_at(item.span, "a secondary item cannot have a multiplicity");
    if (item.fewest > item.most) {
      fail_at(item.span, "the lower bound of this multiplicity is above the upper one");
    }
  }

  static std::uint64_t read_bound(std::string_view digits, Span span) {
    std::uint64_t bound = 0;
    const char* const last = digits.data() + digits.size();
    const auto [end, error] = std::from_chars(digits.data(), last, bound);
    if (error == std::errc::result_out_of_range) fail_at(span, "this multiplicity is too large");
    if (error != std::errc() || end != last) {
      fail_at(span, "expected a multiplicity before `|`, as in `2|name` or `2:3|name`",
              "the `|` that starts the secondary items needs a space before it");
    }
    return bound;
  }

  DlxFile::Item& item_named(std::string_view name, std::string_view word) {
    if (const auto found = items_.find(name); found != items_.end()) {
      return file_.items[found->second];
    }
    if (is_cost(word)) {
      fail_at(span_of(word),
              in_backticks(word) + " is a cost, as in Knuth's DLX5, and pzl does not read costs",
              "to count all the covers, whatever they cost, take the costs out");
    }
    const std::vector<std::string_view> names = mapped(file_.items, &DlxFile::Item::name);
    fail_at(span_of(word), "unknown item " + in_backticks(name.empty() ? word : name),
            word[0] == '|' ? "a comment needs a line of its own" : did_you_mean(name, names));
  }

  void read_option(std::string_view line) {
    const auto number = static_cast<std::uint32_t>(file_.options.size());
    DlxFile::Option option{span_of(line), true};
    touched_.clear();
    for (std::string_view word = next_word(line); !word.empty(); word = next_word(line)) {
      const std::size_t colon = word.find(':');
      DlxFile::Item& item = item_named(word.substr(0, colon), word);
      if (!item.uses.empty() && item.uses.back().option == number) {
        fail_at(span_of(word), "the item " + in_backticks(item.name) + " is twice in this option");
      }
      item.uses.push_back({number, colon == std::string_view::npos ? 0 : colour_of(item, word)});
      touched_.push_back(&item);
      option.dropped = option.dropped && !item.primary;
      option.span.end = span_of(word).end;
    }
    if (option.dropped) {
      for (DlxFile::Item* item : touched_) item->uses.pop_back();
    }
    file_.options.push_back(option);
  }

  std::uint32_t colour_of(const DlxFile::Item& item, std::string_view word) {
    const std::string_view colour = word.substr(item.name.size() + 1);
    if (item.primary) {
      fail_at(span_of(word), "the primary item " + in_backticks(item.name) + " has a colour",
              "only secondary items, those after the `|`, take colours");
    }
    if (colour.empty()) fail_at(span_of(word), "expected a colour after `:`");
    return static_cast<std::uint32_t>(colours_.emplace(colour, colours_.size() + 1).first->second);
  }

  std::string_view text_;
  const Stop& stop_;
  DlxFile file_;
  std::unordered_map<std::string_view, std::size_t> items_, colours_;
  std::vector<DlxFile::Item*> touched_;  // By the option being read.
  std::uint64_t hash_ = 0;
};

}  // namespace

DlxFile read_dlx(std::string_view text, const Stop& stop) { return DlxReader(text, stop).read(); }

std::string dlx_option_line(const Model& model, std::size_t option) {
  const Span span = model.variables[option].span;
  std::string_view line = model.files.front().text;
  line = line.substr(span.begin, span.end - span.begin);
  std::string text = fmt::format("option {}:", option + 1);
  while (!line.empty()) text.append(" ").append(take_word(line));
  return text;
}

}  // namespace pzl::lang
