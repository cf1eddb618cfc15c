#include "verbs/make/stencil.hpp"

#include <algorithm>

#include "base/mapped.hpp"
#include "dsl/fault.hpp"
#include "dsl/formats/lines.hpp"

namespace pzl::making {
namespace {

// That of a picture which reaches every cell.
Point size_for(const Model& model) {
  Point size;
  for (const Cell& cell : model.cells) {
    if (std::min({cell.at.x, cell.at.y, cell.at.z}) < 0) return {std::ssize(model.cells), 1, 1};
    size = {std::max(size.x, cell.at.x + 1), std::max(size.y, cell.at.y + 1),
            std::max(size.z, cell.at.z + 1)};
  }
  return size;
}

bool is_in_board_order(const PictureForm& form, const Model& model) {
  return form.size().y == 1 && form.fields().size() == model.cells.size();
}

}  // namespace

Stencil::Stencil(Script script, Loaded surveyed, const Stop& stop)
    : script_(std::move(script)), old_(std::move(surveyed)) {
  script_.input.bytes = old_.model.files[0].text;
  write_settings(stop);
  grow_pictures(stop);
  std::ranges::sort(old_.survey->pictures, {}, [](const auto& found) { return found.span.begin; });
  // A page may have no givens yet, and yet marks of another kind: trees, or black squares.
  for (const bool takes_any : {false, true}) {
    if (!pictures_.empty()) break;
    for (const MarkSurvey::Picture& picture : old_.survey->pictures)
      add_spots(picture.span, takes_any);
  }
}

void Stencil::edit(std::vector<Script::Edit> edits, const Stop& stop) {
  if (!edits.empty()) {
    script_ = script_.edited(std::move(edits));
    old_ = script_.survey(stop);
    const auto error = std::ranges::find_if(old_.diagnostics, &Diagnostic::is_error);
    if (error != old_.diagnostics.end()) throw FileFault{*error, old_.model.files};
  }
  givens_.clear();
  for (const MarkSurvey::Use& use : old_.survey->uses) {
    if (!use.is_expected) givens_.insert(use.offset);
  }
}

void Stencil::write_settings(const Stop& stop) {
  std::vector<Script::Edit> edits;
  for (const MarkSurvey::Default& param : old_.survey->defaults) {
    if (param.span.file != 0) {
      throw FileFault{
          lang::error_at(param.span, "`make` cannot write the value of -D into this other file",
                         "set the param in your own file, with `use ... with name = value`"),
          old_.model.files};
    }
    if (edits.empty() || edits.back().span.begin != param.span.begin)
      edits.push_back({param.span, param.replacement});
  }
  edit(std::move(edits), stop);
}

void Stencil::grow_pictures(const Stop& stop) {
  const Model& model = old_.model;
  const Point needed = size_for(model);
  std::vector<Script::Edit> edits;
  for (const MarkSurvey::Picture& picture : old_.survey->pictures) {
    const PictureForm form(script_.at(picture.span), model.lattice.axes());
    const Point size = form.size();
    const bool is_short = size.x < needed.x || size.y < needed.y || size.z < needed.z;
    const bool grows =
        is_short && (picture.is_all_givens ? !is_in_board_order(form, model) : size.x == 0);
    if (grows || (!form.is_whole() && has_givens(picture.span))) {
      edits.push_back({script_.with_quotes(picture.span),
                       R"(""")" + form.grown_to(grows ? needed : size) + R"(""")"});
    }
  }
  edit(std::move(edits), stop);
}

void Stencil::add_spots(Span span, bool takes_any) {
  const Model& model = old_.model;
  PictureForm form(script_.at(span), model.lattice.axes());
  const Marks marks = mapped(form.fields(), &PictureForm::Field::mark);
  if (!takes_any && !has_givens(span) && std::ranges::count(marks, "") < std::ssize(marks)) return;
  const std::size_t first = spots_.size();
  for (const PictureForm::Field& field : form.fields()) {
    const bool was_given = !field.mark.empty() && givens_.contains(span.begin + field.offset);
    const bool is_cell = is_in_board_order(form, model) || model.lattice.is_cell(field.at);
    spots_.push_back({pictures_.size(), field.at, field.mark, was_given,
                      was_given || (field.mark.empty() && is_cell)});
  }
  pictures_.push_back({span, std::move(form)});

  // Where `?` is the only given, it says where the new ones may go.
  const std::span<Spot> own = std::span(spots_).subspan(first);
  const auto is_told = [](const Spot& spot) { return spot.was_given && spot.old_mark != "?"; };
  if (!has_givens(span) || std::ranges::any_of(own, is_told)) return;
  for (Spot& spot : own) spot.is_open = spot.was_given;
}

bool Stencil::has_givens(Span picture) const {
  const auto next = givens_.lower_bound(picture.begin);
  return next != givens_.end() && *next < picture.end;
}

Marks Stencil::erased() const {
  return mapped(spots_, [](const Spot& spot) { return spot.was_given ? "" : spot.old_mark; });
}

Script Stencil::with(const Marks& marks) const {
  std::vector<std::uint32_t> offsets;
  return with(marks, offsets);
}

Script Stencil::with(const Marks& marks, std::vector<std::uint32_t>& offsets) const {
  Script script = script_;
  std::string& text = script.input.bytes;
  text.clear();
  std::uint32_t copied = 0;
  for (const Picture& picture : pictures_) {
    text += script_.at({{}, copied, picture.span.begin});
    picture.form.write(std::span(marks).subspan(offsets.size(), picture.form.fields().size()), text,
                       offsets);
    copied = picture.span.end;
  }
  text.append(script_.text(), copied);
  return script;
}

Stencil::Probe Stencil::probe(const std::vector<std::size_t>& spots, const Stop& stop) const {
  Marks marks = erased();
  for (const std::size_t spot : spots) marks[spot] = "?";
  std::vector<std::uint32_t> offsets;
  Probe probe{with(marks, offsets).survey(stop)};
  probe.uses.resize(spots_.size());
  for (const MarkSurvey::Use& use : probe.loaded.survey->uses) {
    const auto found = std::ranges::lower_bound(offsets, use.offset);
    if (found != offsets.end() && *found == use.offset && !use.is_expected)
      probe.uses[found - offsets.begin()].push_back(use);
  }
  return probe;
}

}  // namespace pzl::making
