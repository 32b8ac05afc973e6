// Reads a YAML document strictly. Each mistake throws a Failure that gives its file and line.
#pragma once

#include "shader-runner/values.h"

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace YAML { // NOLINT(readability-identifier-naming): yaml-cpp's.
class Node;
}

namespace d3dspv::runner {

/// A row of a table for Node::choose().
template <typename Value>
struct Named {
    std::string_view name;
    Value value;
};

class Node {
public:
    /// Returns the documents of a file.
    static std::vector<Node> load(const std::filesystem::path& file);

    [[noreturn]] void fail(const std::string& problem) const;

    /// Returns `base` overridden by this node. Maps merge by key, lists by their items' Name or Stage, and other values
    /// are replaced.
    Node over(const Node& base) const;

    bool is_list() const;
    bool is_map() const;
    /// Returns the items of a list. Any other node counts as a list of one.
    std::vector<Node> items() const;
    std::string text() const;
    uint64_t value(const ValueFormat& format) const;
    uint32_t number(uint32_t least = 0, uint32_t most = UINT32_MAX) const;

    /// Returns the row of the table that has this node's text as its name.
    const auto& choose(const auto& table) const {
        const std::string name = text();
        std::vector<std::string_view> names;
        for (const auto& row : table) {
            if (row.name == name)
                return row;
            names.push_back(row.name);
        }
        fail_to_choose("value", names);
    }

    void get(std::string& result) const { result = text(); }
    void get(uint32_t& result) const { result = number(); }
    void get(int32_t& result) const;
    void get(bool& result) const;
    void get(float& result) const;
    void get(double& result) const;

    template <typename Value>
    void get(std::optional<Value>& result) const {
        get(result.emplace());
    }

    template <typename Value>
    void get(std::vector<Value>& result) const {
        for (const Node& item : items())
            item.get(result.emplace_back());
    }

private:
    friend class Map;
    using File = std::shared_ptr<const std::string>;

    Node(const YAML::Node& node, File file);
    /// Returns the Name or Stage of a map, or an empty string.
    std::string identity() const;
    [[noreturn]] void fail_to_choose(std::string_view what, const std::vector<std::string_view>& names) const;

    std::shared_ptr<const YAML::Node> node_;
    File file_;
    std::shared_ptr<const Node> base_;
};

/// A YAML map that remembers which keys were read, so that finish() can refuse the others.
class Map {
public:
    explicit Map(Node node);

    std::optional<Node> find(std::string_view key);
    Node operator[](std::string_view key);
    /// Returns the items of a list, or none if the key is absent.
    std::vector<Node> list(std::string_view key);

    /// These leave the result unchanged if the key is absent.
    void get(std::string_view key, auto& result) {
        if (const std::optional<Node> found = find(key))
            found->get(result);
    }
    void get(std::string_view key, uint32_t& result, uint32_t least, uint32_t most);
    void choose(std::string_view key, auto& result, const auto& table) {
        if (const std::optional<Node> found = find(key))
            result = found->choose(table).value;
    }

    void finish() const;

private:
    struct Entry {
        Node key, value;
    };

    Node node_;
    std::vector<Entry> entries_;
    std::vector<std::string_view> known_;
};

} // namespace d3dspv::runner
