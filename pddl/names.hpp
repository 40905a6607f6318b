#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash.hpp"
#include "pddl/scanner.hpp"

namespace gander::pddl {

// Numbers the declared names of one kind. It keeps views, so the names must outlive it.
class Names {
 public:
  // `kind` is what messages call one of these names.
  explicit Names(std::string_view kind) : kind_(kind) {}
  template <class Named>
  Names(std::string_view kind, const std::vector<Named>& declared) : kind_(kind) {
    ids_.reserve(declared.size());
    for (const Named& item : declared) add(item.name);
  }

  // A new name gets the next number.
  uint32_t add(std::string_view name) { return ids_.try_emplace(name, ids_.size()).first->second; }
  std::optional<uint32_t> find(std::string_view name) const {
    const auto found = ids_.find(name);
    return found == ids_.end() ? std::nullopt : std::optional(found->second);
  }
  uint32_t resolve(const Scanner& scanner, Token name) const {
    const auto found = ids_.find(name);
    if (found == ids_.end()) scanner.fail(name, describe_unknown(name));
    return found->second;
  }
  std::string describe_unknown(std::string_view name) const;

 private:
  struct Hash {
    using is_avalanching = void;
    size_t operator()(std::string_view name) const {
      uint64_t hash = 0;
      for (const char letter : name) hash = hash * 0x9E3779B1 + static_cast<unsigned char>(letter);
      return scramble(hash);
    }
  };

  std::string_view kind_;
  boost::unordered_flat_map<std::string_view, uint32_t, Hash> ids_;
};

// As in "unknown predicate 'dor'; did you mean 'door'?". It suggests only a name that is close.
std::string describe_unknown(std::string_view kind, std::string_view name,
                             std::span<const std::string_view> known);

// As in "'door' takes 2 arguments, but has 1 here".
std::string describe_wrong_arity(std::string_view name, size_t arity, size_t found);

}  // namespace gander::pddl
