// Everything that goes to stderr. These may be called from any thread.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pzl {

// Whether a stream gets colour, given what --color says.
bool wants_colour(std::optional<bool> flag, bool is_terminal);
void colour_messages(std::optional<bool> flag);
bool messages_have_colour();

// As it is: whole lines, already safe for a terminal.
void print_message(std::string_view text);

// "pzl: error: ...". These make the text safe.
void print_error(const std::string& message, const std::string& help = {});
void print_warning(const std::string& message, const std::string& help = {});
void print_note(const std::string& message, const std::string& help = {});

// The progress line is the last on the terminal, and gives way to anything else that is written.
bool can_show_progress();
void show_progress(std::string_view line);
void hide_progress();

}  // namespace pzl
