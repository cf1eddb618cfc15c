// What `model`, `why`, `trace` and `count --estimate` print. Each line ends in "\n".
#pragma once

#include <functional>
#include <string>

#include "engine/explain/overview.hpp"
#include "engine/explain/trace/trace_words.hpp"
#include "engine/explain/trace/tree_size.hpp"
#include "engine/explain/why/diagnosis.hpp"
#include "engine/solve/estimate.hpp"
#include "show/results.hpp"

namespace pzl {

// Unless `in_full`, each long list is cut short and big drawings are left out.
std::string overview_text(const Overview& overview, TextStyle style, bool in_full);
// The items, options and checks of an engine that has a matrix.
std::string matrix_text(const OpenEngine& engine, bool in_full);
// Always in full, and so a line at a time.
using LineSink = std::function<void(const std::string&)>;
void write_overview_json(const Overview& overview, const LineSink& out);

// Whether it was not cut short.
bool is_complete(const Diagnosis& diagnosis);
std::string diagnosis_text(const Puzzle& puzzle, const Diagnosis& diagnosis, TextStyle style);
std::string diagnosis_json(const Puzzle& puzzle, const Diagnosis& diagnosis);

// Unless `in_full`, a node shows only its first findings.
std::string trace_node_text(const TraceWords& words, const TraceNode& node, bool in_full);
std::string trace_node_json(const TraceWords& words, const TraceNode& node, bool in_full);
// "17 nodes, 2 solutions", with no line end.
std::string tree_size_phrase(const TreeSize& size);
std::string tree_size_json(const OpenEngine& engine, const TreeSize& size);

// Each line of text starts with `prefix`.
std::string estimate_text(const Puzzle& puzzle, const Estimate& estimate,
                          const std::string& prefix);
std::string estimate_json(const Puzzle& puzzle, const Estimate& estimate);

}  // namespace pzl
