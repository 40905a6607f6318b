#include "learning/ramsey/dialogue.hpp"

#include <fmt/core.h>

#include <cctype>
#include <charconv>

namespace gander::ramsey {
namespace {

// The edges as a triangle, with a row for the higher end and a column for the lower.
std::string draw(const Board& board, Player person) {
  const uint32_t vertices = board.rules().vertices;
  std::string text;
  for (uint32_t high = 1; high < vertices; ++high) {
    text += fmt::format("\n{:3}", high + 1);
    for (uint32_t low = 0; low < high; ++low) {
      const Move edge = edge_between(low, high);
      text += board.is_free(edge) ? "  ." : board.owns(person, edge) ? "  X" : "  O";
    }
  }
  text += "\n   ";
  for (uint32_t low = 1; low < vertices; ++low) text += fmt::format("{:3}", low);
  return text + "\n";
}

// In lower case. Blanks, commas, brackets and dashes part them, but a leading dash is a sign.
std::vector<std::string> words_of(std::string_view line) {
  if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
  std::vector<std::string> words(1);
  for (const unsigned char letter : line) {
    const bool parts = std::isspace(letter) != 0 || letter == ',' || letter == '(' || letter == ')' ||
                       (letter == '-' && (words.size() != 1 || !words[0].empty()));
    if (!parts) {
      words.back() += static_cast<char>(std::tolower(letter));
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

// Gives what is wrong with the words, or sets the move.
std::string parse_move(const std::vector<std::string>& words, const Board& board, Move& move) {
  const char* const advice = "Give two vertices, such as 1 2, or type quit.";
  if (words.size() != 2) return advice;
  std::array<int64_t, 2> ends{};
  for (size_t index = 0; index < ends.size(); ++index) {
    const std::string& word = words[index];
    if (std::from_chars(word.data(), word.data() + word.size(), ends[index]).ptr != word.data() + word.size())
      return advice;
    if (ends[index] < 1 || ends[index] > board.rules().vertices)
      return fmt::format("There is no vertex {}: they go from 1 to {}.", word, board.rules().vertices);
  }
  if (ends[0] == ends[1]) return "An edge joins two different vertices.";
  move = edge_between(ends[0] - 1, ends[1] - 1);
  return board.is_free(move) ? "" : fmt::format("The edge {} is taken.", move_name(move));
}

std::optional<Move> ask(const Board& board, const Terminal& terminal) {
  terminal.write(draw(board, board.mover()));
  while (true) {
    terminal.write("Your move: ");
    const std::optional<std::string> line = terminal.read_line();
    if (!line) return std::nullopt;
    const std::vector<std::string> words = words_of(*line);
    if (words.size() == 1 && (words[0] == "quit" || words[0] == "q" || words[0] == "exit"))
      return std::nullopt;
    Move move{};
    const std::string fault = parse_move(words, board, move);
    if (fault.empty()) return move;
    terminal.write(fault + "\n");
  }
}

std::string outcome_of(const PlayedGame& game, const std::string& agent_name, Player person) {
  const std::optional<Player> winner = game.board.winner();
  if (!winner) return "It is a draw.\n";
  std::string text = fmt::format("{} with the clique", winner == person ? "You win" : agent_name + " wins");
  const uint32_t clique = game.board.clique_with(*winner, game.moves.back());
  for (uint32_t vertex = 0; vertex < kMaxVertices; ++vertex) {
    if ((clique >> vertex & 1) != 0) text += fmt::format(" {}", vertex + 1);
  }
  return text + ".\n";
}

}  // namespace

PlayedGame play_person(Rules rules, Agent& agent, const std::string& agent_name, Player person,
                       const Terminal& terminal, Random& random) {
  terminal.write(
      fmt::format("{}: the first to join {} vertices in all ways wins. You are X, and {} is O.\n"
                  "A move is two vertices from 1 to {}, such as 1 2. Type quit to leave.\n",
                  rules.name(), rules.clique, agent_name, rules.vertices));
  PlayedGame game{Board(rules)};
  while (!game.board.is_over()) {
    const bool is_asked = game.board.mover() == person;
    const std::optional<Move> move = is_asked ? ask(game.board, terminal) : agent.choose(game.board, random);
    if (!move) {
      terminal.write("\nYou left the game.\n");
      return game;
    }
    if (!is_asked) terminal.write(fmt::format("{} plays {}.\n", agent_name, move_name(*move)));
    game.moves.push_back(*move);
    game.board.play(*move);
  }
  terminal.write(draw(game.board, person) + outcome_of(game, agent_name, person));
  return game;
}

}  // namespace gander::ramsey
