// The outline of an XCSP3 file: its parts, blocks and groups.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "learning/csp/read/formats.hpp"
#include "learning/csp/read/xcsp_constraints.hpp"

namespace gander::csp {
namespace {

using pugi::xml_node;

constexpr size_t kMaxBlockDepth = 100;

// Which parameters the template of a group uses.
struct Parameters : pugi::xml_tree_walker {
  size_t named = 0;
  bool takes_rest = false;

  bool for_each(xml_node& node) override {
    for (const char* text = node.value(); *text != '\0'; ++text) {
      if (*text != '%') continue;
      takes_rest = takes_rest || text[1] == '.';
      if (text[1] != '.') named = std::max<size_t>(named, std::strtoul(text + 1, nullptr, 10) + 1);
    }
    return true;
  }
};

class XcspReader {
 public:
  XcspReader(std::string_view text, const std::string& source) : file_(text, source), source_(source) {}

  Instance read() && {
    const xml_node root = file_.root();
    if (!is_named(root, "instance")) file_.fail(root, "expected an XCSP3 file, which starts with <instance>");
    if (const xml_node old = root.child("presentation")) file_.refuse(old, "XCSP 2");
    if (const xml_node goals = root.child("objectives")) file_.refuse(goals, "optimisation (<objectives>)");
    if (const std::string_view type = root.attribute("type").as_string("CSP"); type != "CSP") {
      file_.refuse(root, fmt::format("the instance type {}", learning::excerpt(type)));
    }
    if (root.child("variables").empty()) file_.fail(root, "<instance> needs <variables>");
    for (const xml_node part : file_.children(root)) {
      if (is_named(part, "variables")) {
        for (const xml_node node : file_.children(part)) at(node, [&] { variables_.declare(node); });
      } else if (is_named(part, "constraints")) {
        read_block(part, 0);
      } else if (!is_named(part, "annotations")) {
        file_.refuse(part, fmt::format("<{}>", part.name()));
      }
    }
    return {.goal = Goal::csp,
            .format = Format::xcsp,
            .problem = std::move(builder_).build(),
            .names = std::move(variables_).names()};
  }

 private:
  // Gives the builder's errors a place.
  template <class Step>
  void at(xml_node node, const Step& step) const {
    try {
      step();
    } catch (const Error& error) {
      if (std::string_view(error.what()).starts_with(source_ + ':')) throw;
      file_.fail(node, error.what(), error.code());
    }
  }

  void read_block(xml_node block, size_t depth) {
    if (depth > kMaxBlockDepth)
      file_.refuse(block, fmt::format("nesting more than {} blocks", kMaxBlockDepth));
    file_.allow_attributes(block);
    for (const xml_node node : file_.children(block)) {
      if (is_named(node, "block")) {
        read_block(node, depth + 1);
      } else if (is_named(node, "group")) {
        read_group(node);
      } else {
        at(node, [&] { constraints_.read(node); });
      }
    }
  }

  void read_group(xml_node group) {
    file_.allow_attributes(group);
    auto parts = file_.children(group);
    if (parts.size() < 2) file_.fail(group, "<group> needs a constraint and then <args>");
    Parameters parameters;
    parts[0].traverse(parameters);
    for (const xml_node row : std::span(parts).subspan(1)) {
      if (!is_named(row, "args")) file_.fail(row, fmt::format("expected <args>, found <{}>", row.name()));
      file_.allow_attributes(row);
      Operands arguments = operands_.read_list({file_, row});
      const size_t given = arguments.size();
      if (given < parameters.named || (given > parameters.named && !parameters.takes_rest)) {
        // A constraint of a kind that we do not know may use its parameters in other ways.
        constraints_.check_kind(parts[0]);
        file_.fail(row, fmt::format("expected {} arguments, found {}", parameters.named, given));
      }
      operands_.set_arguments(std::move(arguments), parameters.named);
      at(row, [&] { constraints_.read(parts[0]); });
      operands_.set_arguments({}, 0);
    }
  }

  XmlFile file_;
  const std::string& source_;
  ProblemBuilder builder_;
  XcspVariables variables_{file_, builder_};
  OperandReader operands_{variables_};
  ConstraintReader constraints_{file_, operands_, builder_};
};

}  // namespace

Instance parse_xcsp(std::string_view text, const std::string& source) {
  return XcspReader(text, source).read();
}

}  // namespace gander::csp
