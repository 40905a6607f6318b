#pragma once

#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "learning/csp/read/xcsp_operands.hpp"

namespace gander::csp {

// Adds the constraints of an XCSP3 file to a problem, one element at a time.
class ConstraintReader {
 public:
  ConstraintReader(XmlFile& file, OperandReader& operands, ProblemBuilder& builder)
      : file_(file), operands_(operands), builder_(builder) {}

  void read(pugi::xml_node node);
  // Refuses a kind of constraint that `read` does not know.
  void check_kind(pugi::xml_node node) const { reader_for(node); }

 private:
  using Reader = void (ConstraintReader::*)(pugi::xml_node);
  Reader reader_for(pugi::xml_node node) const;

  void allow_parts(pugi::xml_node node, std::initializer_list<std::string_view> names) const;
  pugi::xml_node needed(pugi::xml_node node, const char* name) const;
  pugi::xml_node either(pugi::xml_node node, const char* usual, const char* other) const;
  Operands list(pugi::xml_node node);
  std::vector<Variable> scope_in(pugi::xml_node node);
  std::vector<int64_t> numbers_in(pugi::xml_node node);

  void read_intension(pugi::xml_node node);
  void read_extension(pugi::xml_node node);
  void read_values(XmlText& text, std::span<const int64_t> domain);
  void read_tuples(XmlText& text, size_t arity);
  void read_instantiation(pugi::xml_node node);
  void read_all_different(pugi::xml_node node);
  void add_all_different(const Operands& items, const std::vector<int64_t>& exceptions, pugi::xml_node place);
  void read_sum(pugi::xml_node node);

  XmlFile& file_;
  OperandReader& operands_;
  ProblemBuilder& builder_;
  pugi::xml_node table_node_;
  size_t table_arity_ = 0;
  std::vector<Cell> table_;
};

}  // namespace gander::csp
