#include "shader-runner/yaml/node.h"

#include "common/escape.h"
#include "shader-runner/errors.h"
#include "shader-runner/files.h"

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <set>
#include <sstream>
#include <utility>

namespace d3dspv::runner {

namespace {

/// Stops the parser if it makes no progress. At a stray comma, yaml-cpp 0.7 reports empty documents for ever.
class ProgressCheck : public YAML::EventHandler {
public:
    void OnDocumentStart(const YAML::Mark& mark) override {
        if (std::exchange(last_start_, mark.pos) == mark.pos)
            throw YAML::ParserException(mark, "unexpected punctuation");
    }
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark&, YAML::anchor_t) override {}
    void OnAlias(const YAML::Mark&, YAML::anchor_t) override {}
    void OnScalar(const YAML::Mark&, const std::string&, YAML::anchor_t, const std::string&) override {}
    void OnSequenceStart(const YAML::Mark&, const std::string&, YAML::anchor_t, YAML::EmitterStyle::value) override {}
    void OnSequenceEnd() override {}
    void OnMapStart(const YAML::Mark&, const std::string&, YAML::anchor_t, YAML::EmitterStyle::value) override {}
    void OnMapEnd() override {}

private:
    int last_start_ = -1;
};

std::vector<YAML::Node> parse(const std::string& text) {
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    ProgressCheck check;
    while (parser.HandleNextDocument(check)) {
    }
    return YAML::LoadAll(text);
}

/// Returns a hint about characters that look right in an editor, which the parser's messages do not mention.
const char* hint_for(const std::string& text) {
    if (text.find("\n\t") != std::string::npos)
        return "; YAML is indented with spaces, and the file has tabs";
    if (text.find("\xc2\xa0") != std::string::npos)
        return "; the file has no-break spaces";
    if (text.find('\r') != std::string::npos && text.find('\n') == std::string::npos)
        return "; the file's lines end in a carriage return alone";
    return "";
}

} // namespace

Node::Node(const YAML::Node& node, File file) : node_(std::make_shared<YAML::Node>(node)), file_(std::move(file)) {}

std::vector<Node> Node::load(const std::filesystem::path& file) {
    const File name = std::make_shared<std::string>(escaped(file.string()));
    const std::string text = read_file(file);
    std::vector<Node> documents;
    try {
        for (const YAML::Node& document : parse(text)) {
            if (!document.IsNull())
                documents.push_back({document, name});
        }
    } catch (const YAML::Exception& error) {
        throw Failure(fmt::format("{}:{}: error: not valid YAML: {}{}", *name, error.mark.line + 1, escaped(error.msg),
                                  hint_for(text)));
    }
    if (documents.empty())
        throw Failure(*name + ": error: the file holds no test");
    return documents;
}

void Node::fail(const std::string& problem) const {
    throw Failure(fmt::format("{}:{}: error: {}", *file_, node_->Mark().line + 1, escaped(problem)));
}

void Node::fail_to_choose(std::string_view what, const std::vector<std::string_view>& names) const {
    fail(fmt::format("unknown {} '{}'; the choices are {}", what, text(), fmt::join(names, ", ")));
}

Node Node::over(const Node& base) const {
    Node result = *this;
    result.base_ = std::make_shared<Node>(base);
    return result;
}

std::string Node::identity() const {
    for (const char* key : {"Name", "Stage"}) {
        if (is_map() && (*node_)[key])
            return (*node_)[key].Scalar();
    }
    return {};
}

bool Node::is_list() const {
    return node_->IsSequence();
}

bool Node::is_map() const {
    return node_->IsMap();
}

std::vector<Node> Node::items() const {
    std::vector<Node> result;
    if (is_list()) {
        for (const YAML::Node& item : *node_) {
            // LLVM's YAML parser treats two commas as one, and some of its tests rely on that.
            if (!item.IsNull())
                result.push_back({item, file_});
        }
    } else if (!node_->IsNull()) {
        result.push_back(identity().empty() ? *this : Node(*node_, file_));
    }
    if (!base_ || result.empty() || result[0].identity().empty())
        return result;

    std::vector<Node> merged = base_->items();
    for (const Node& item : result) {
        const auto same = std::ranges::find(merged, item.identity(), &Node::identity);
        if (same == merged.end())
            merged.push_back(item);
        else
            *same = item.over(*same);
    }
    return merged;
}

std::string Node::text() const {
    if (!node_->IsScalar())
        fail("expected a single value");
    return node_->Scalar();
}

uint64_t Node::value(const ValueFormat& format) const {
    const std::optional<uint64_t> bits = parse_value(text(), format);
    if (!bits)
        fail(fmt::format("'{}' is not a value of format {}", text(), format.name));
    return *bits;
}

uint32_t Node::number(uint32_t least, uint32_t most) const {
    const std::optional<uint64_t> bits = parse_value(text(), {"", 4, ValueFormat::unsigned_integer});
    if (!bits || text().starts_with('-') || *bits < least || *bits > most)
        fail(fmt::format("'{}' is not a whole number from {} to {}", text(), least, most));
    return static_cast<uint32_t>(*bits);
}

void Node::get(int32_t& result) const {
    result = static_cast<int32_t>(value({"Int32", 4, ValueFormat::signed_integer}));
}

void Node::get(bool& result) const {
    if (!YAML::convert<bool>::decode(*node_, result))
        fail("expected true or false");
}

void Node::get(float& result) const {
    result = static_cast<float>(to_real(value({"Float32", 4, ValueFormat::real}), 4));
}

void Node::get(double& result) const {
    result = to_real(value({"Float64", 8, ValueFormat::real}), 8);
}

Map::Map(Node node) : node_(std::move(node)) {
    if (!node_.is_map())
        node_.fail("expected keys with values");
    std::set<std::string> keys;
    for (const auto& entry : *node_.node_) {
        const Node key(entry.first, node_.file_);
        if (!keys.insert(key.text()).second)
            key.fail("the key '" + key.text() + "' is given twice");
        entries_.push_back({key, {entry.second, node_.file_}});
    }
    if (!node_.base_ || !node_.base_->is_map())
        return;
    const Map base(*node_.base_);
    for (const Entry& inherited : base.entries_) {
        const auto own =
            std::ranges::find(entries_, inherited.key.text(), [](const Entry& entry) { return entry.key.text(); });
        if (own == entries_.end())
            entries_.push_back(inherited);
        else
            own->value = own->value.over(inherited.value);
    }
}

std::optional<Node> Map::find(std::string_view key) {
    if (std::ranges::find(known_, key) == known_.end())
        known_.push_back(key);
    for (const Entry& entry : entries_) {
        if (entry.key.text() == key)
            return entry.value;
    }
    return {};
}

Node Map::operator[](std::string_view key) {
    const std::optional<Node> found = find(key);
    if (!found)
        node_.fail(fmt::format("the key '{}' is missing", key));
    return *found;
}

std::vector<Node> Map::list(std::string_view key) {
    const std::optional<Node> found = find(key);
    return found ? found->items() : std::vector<Node>();
}

void Map::get(std::string_view key, uint32_t& result, uint32_t least, uint32_t most) {
    if (const std::optional<Node> found = find(key))
        result = found->number(least, most);
}

void Map::finish() const {
    for (const Entry& entry : entries_) {
        if (std::ranges::find(known_, entry.key.text()) == known_.end())
            entry.key.fail_to_choose("key", known_);
    }
}

} // namespace d3dspv::runner
