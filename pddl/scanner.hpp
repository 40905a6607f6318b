#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace gander::pddl {

// A parenthesis or a word in lower case, or nothing at the end of the text. It points into the scanner's
// copy of the text, so it is also a place to return to or to report.
using Token = std::string_view;

inline constexpr size_t kMaxNesting = 1000;

// A cursor over the tokens of a text. The readers work from it directly and build no syntax tree.
class Scanner {
 public:
  // `text` and `source` must outlive the scanner.
  Scanner(std::string_view text, std::string_view source);
  Scanner(const Scanner&) = delete;
  Scanner& operator=(const Scanner&) = delete;

  Token peek() const { return token_; }
  bool at_end() const { return token_.empty(); }
  bool at_open() const { return *token_.data() == '('; }
  bool at_close() const { return *token_.data() == ')'; }
  bool at_word() const { return !at_end() && !at_open() && !at_close(); }

  Token take() {
    const Token taken = token_;
    scan(taken.data() + taken.size());
    return taken;
  }
  bool accept(std::string_view text) { return token_ == text && !take().empty(); }
  void return_to(Token token) { token_ = token; }

  // These take a token of one kind, or fail saying that `what` was expected.
  Token open(std::string_view what) { return take_if(at_open(), what); }
  Token word(std::string_view what) { return take_if(at_word(), what); }
  void close() { take_if(at_close(), "')'"); }

  // Passes a word or a whole list, `depth` lists deep. It enforces the nesting limit, so the recursive
  // readers are safe on whatever it has passed once.
  void skip(size_t depth = 0);

  // The message with the file, line and column before it and the offending text below it.
  std::string locate(Token at, std::string_view message) const;

  [[noreturn]] void fail(Token at, std::string_view message) const;
  [[noreturn]] void fail_expecting(std::string_view what) const;
  [[noreturn]] void refuse(Token at, std::string_view features) const;

 private:
  Token take_if(bool found, std::string_view what) {
    if (!found) fail_expecting(what);
    return take();
  }
  void scan(const char* from);
  const char* end() const { return text_.data() + text_.size(); }

  std::string_view original_;
  std::string_view source_;
  std::string text_;
  Token token_;
};

std::optional<double> to_number(Token token);

// In quotation marks, and cut short if it is long.
std::string quote(std::string_view name);

}  // namespace gander::pddl
