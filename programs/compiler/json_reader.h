// Reads hand-written JSON strictly. A mistake throws a std::runtime_error that says where it is.
#pragma once

#include "json.h"

#include <string>
#include <vector>

namespace d3dspv::compiler {

/// Parses JSON. It allows comments, and refuses an object that has a key twice.
Json parse_json(const std::string& text);

/// Reads the members of an object one by one. If a member is absent, its target is left unchanged.
class ObjectReader {
public:
    /// `place` is a path such as "mappings[2]", or empty for the whole file.
    ObjectReader(const Json& object, std::string place);

    void number(const char* key, uint32_t& target);
    /// Reads a number, or null as all ones.
    void number_or_null(const char* key, uint32_t& target);
    void flags(const char* key, uint32_t& target, names::List list);

    template <typename Enum>
    void choice(const char* key, Enum& target, names::List list) {
        if (const Json* value = take(key))
            target = static_cast<Enum>(index_of(*value, key, list));
    }

    /// Returns a reader for each object of a list.
    std::vector<ObjectReader> objects(const char* key);

    void require(const char* key) const;
    /// Refuses any member that was not read.
    void finish() const;

private:
    const Json* take(const char* key);
    const Json* take_list(const char* key);
    uint32_t index_of(const Json& value, const char* key, names::List list) const;
    std::string place_of(std::string_view key) const;

    const Json& object_;
    std::string place_;
    std::vector<const char*> known_keys_;
};

} // namespace d3dspv::compiler
