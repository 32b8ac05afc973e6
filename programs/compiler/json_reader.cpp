#include "json_reader.h"

#include <fmt/format.h>

#include <cmath>
#include <set>
#include <stdexcept>
#include <tuple>

namespace d3dspv::compiler {
namespace {

constexpr int most_nesting = 16;

/// Returns a value as short ASCII text for a message.
std::string quote(const Json& value) {
    constexpr size_t most_letters = 40;
    const std::string text = value.dump(-1, ' ', true, Json::error_handler_t::replace);
    return text.size() > most_letters ? text.substr(0, most_letters) + "..." : text;
}

[[noreturn]] void mistake_at(const std::string& place, const std::string& cause) {
    throw std::runtime_error(place.empty() ? cause : place + ": " + cause);
}

} // namespace

Json parse_json(const std::string& text) {
    std::vector<std::set<std::string>> open_objects;
    const auto check = [&](int depth, Json::parse_event_t event, const Json& parsed) {
        if (depth > most_nesting)
            mistake_at("", fmt::format("the JSON is nested deeper than the limit of {}", most_nesting));
        if (event == Json::parse_event_t::object_start)
            open_objects.emplace_back();
        else if (event == Json::parse_event_t::object_end)
            open_objects.pop_back();
        else if (event == Json::parse_event_t::key && !open_objects.back().insert(parsed.get<std::string>()).second)
            mistake_at("", fmt::format("an object has the key {} twice", quote(parsed)));
        return event == Json::parse_event_t::object_start || event == Json::parse_event_t::array_start ||
               event == Json::parse_event_t::key;
    };
    try {
        // With a callback, the JSON library searches a whole list after each object in it. So the pass that checks
        // keeps no values, and a second pass builds them.
        std::ignore = Json::parse(text, check, /*allow_exceptions=*/true, /*ignore_comments=*/true);
        return Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
    } catch (const Json::exception& error) {
        // The rest of the JSON library's message is its error id and raw bytes of the file, which are left out.
        std::string_view cause = error.what();
        cause = cause.substr(0, cause.find("; last read"));
        mistake_at("", fmt::format("this is not JSON in UTF-8: {}", cause.substr(cause.find("] ") + 2)));
    }
}

ObjectReader::ObjectReader(const Json& object, std::string place) : object_(object), place_(std::move(place)) {
    if (!object.is_object())
        mistake_at(place_, fmt::format("{} is not an object in braces", quote(object)));
}

std::string ObjectReader::place_of(std::string_view key) const {
    return fmt::format("{}{}{}", place_, place_.empty() ? "" : ".", key);
}

const Json* ObjectReader::take(const char* key) {
    known_keys_.push_back(key);
    const auto found = object_.find(key);
    return found == object_.end() ? nullptr : &*found;
}

const Json* ObjectReader::take_list(const char* key) {
    const Json* value = take(key);
    if (value && !value->is_array())
        mistake_at(place_of(key), fmt::format("{} is not a list in brackets", quote(*value)));
    return value;
}

void ObjectReader::number(const char* key, uint32_t& target) {
    const Json* value = take(key);
    if (!value)
        return;
    const double real = value->is_number() ? value->get<double>() : -1;
    if (real < 0 || real > UINT32_MAX || real != std::floor(real))
        mistake_at(place_of(key), fmt::format("{} is not a whole number from 0 to {}", quote(*value), UINT32_MAX));
    target = static_cast<uint32_t>(real);
}

void ObjectReader::number_or_null(const char* key, uint32_t& target) {
    if (!object_.contains(key) || !object_.at(key).is_null())
        return number(key, target);
    take(key);
    target = UINT32_MAX;
}

uint32_t ObjectReader::index_of(const Json& value, const char* key, names::List list) const {
    if (const auto index = names::find(list, value.is_string() ? value.get<std::string>() : ""))
        return *index;
    mistake_at(place_of(key), fmt::format("{} is not one of {}", quote(value), fmt::join(list, ", ")));
}

void ObjectReader::flags(const char* key, uint32_t& target, names::List list) {
    if (const Json* value = take_list(key)) {
        for (const Json& name : *value)
            target |= 1U << index_of(name, key, list);
    }
}

std::vector<ObjectReader> ObjectReader::objects(const char* key) {
    std::vector<ObjectReader> readers;
    if (const Json* value = take_list(key)) {
        for (const Json& item : *value)
            readers.emplace_back(item, fmt::format("{}[{}]", place_of(key), readers.size()));
    }
    return readers;
}

void ObjectReader::require(const char* key) const {
    if (!object_.contains(key))
        mistake_at(place_, fmt::format("\"{}\" is missing", key));
}

void ObjectReader::finish() const {
    for (const auto& member : object_.items()) {
        if (!names::find(known_keys_, member.key()))
            mistake_at(place_,
                       fmt::format("the key {} is not one of {}", quote(member.key()), fmt::join(known_keys_, ", ")));
    }
}

} // namespace d3dspv::compiler
