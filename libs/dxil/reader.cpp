// Reads the LLVM module block by block.
#include "dxil/reader.h"

#include "dxil/llvm_codes.h"
#include "dxil/part_header.h"
#include "dxil/shader.h"

#include <algorithm>

namespace d3dspv::dxil {
namespace {

using namespace vsir;
using bitcode::Stream;
using Ref = Metadata::Ref;

bool has_text(const bitcode::Record& record, std::string_view text) {
    const auto matches = [](uint64_t operand, char letter) { return operand == static_cast<uint64_t>(letter); };
    return std::search(record.operands.begin(), record.operands.end(), text.begin(), text.end(), matches) !=
           record.operands.end();
}

/// Returns the HLSL name within a mangled name, such as "Miss" for "\1?Miss@@YAXUPayload@@@Z".
std::string unmangled_name(std::string_view mangled) {
    constexpr std::string_view prefix = "\1?";
    if (mangled.starts_with(prefix))
        mangled = mangled.substr(prefix.size(), mangled.find('@') - prefix.size());
    return std::string(mangled);
}

} // namespace

class ModuleReader {
public:
    /// `offset` is the position of the part's data in its container, for messages.
    ModuleReader(Bytes part, uint64_t offset, SharedDebugInfo debug) : part_(part), start_(offset) {
        source_.debug = std::move(debug);
    }

    /// Calls `use(*this)` once the module is read, and adds the place to any error.
    template <typename Use>
    auto run(Use use) {
        try {
            read_header();
            read_module();
            return use(*this);
        } catch (Error& error) {
            error.add_place(formatted("byte {}", start_ + (stream_ ? stream_->offset() : 0)));
            throw;
        }
    }

    Module translate_only_shader() {
        if (source_.is_library)
            malformed("a library has several entry points");
        Module module =
            translate_shader(source_, only_entry_point(), only_entry_point(), is_at_only_body_ ? &*stream_ : nullptr);
        module.entry_name = unmangled_name(EntryPoint::name_of(only_entry_point()));
        return module;
    }

    std::vector<LibraryEntry> list_entries() const {
        std::vector<LibraryEntry> entries;
        for (const uint32_t node : source_.metadata.entry_points()) {
            if (!EntryPoint::function_of(source_.metadata.at(node)))
                continue;
            const EntryPoint::Summary summary = EntryPoint::summarise(source_.metadata.at(node));
            entries.push_back({unmangled_name(summary.name), std::string(summary.name), stage_of(summary.kind),
                               summary.payload_size, summary.attribute_size, node});
        }
        return entries;
    }

    Module translate_entry(const LibraryEntry& entry) {
        source_.properties.stage = supported_stage(entry.stage);
        if (untouched_values_)
            source_.values.restore(*untouched_values_);
        else
            untouched_values_ = source_.values.checkpoint();
        return translate_shader(source_, source_.metadata.at(entry.node), only_entry_point(), nullptr);
    }

private:
    void read_header() {
        const PartHeader header(part_);
        Properties& properties = source_.properties;
        source_.is_library = header.kind == library_kind;
        if (!source_.is_library)
            properties.stage = supported_stage(stage_of(header.kind));
        properties.model_major = header.model_major;
        properties.model_minor = header.model_minor;
        start_ += static_cast<uint64_t>(header.bitcode.data() - part_.data());
        source_.bitcode_offset = static_cast<uint32_t>(start_);
        stream_.emplace(header.bitcode);
    }

    static Stage supported_stage(std::optional<Stage> stage) {
        if (!stage)
            unsupported("a node of a work graph");
        return *stage;
    }

    /// Reads to the end of the last function, or to the start of the only function.
    void read_module() {
        if (stream_->next() != Stream::Entry::block || BlockCode{stream_->block_id()} != BlockCode::module)
            malformed("the bitcode does not start with a module");
        stream_->enter_block();
        while (!is_at_only_body_ && (!has_reached_code_ || source_.bodies.size() < defined_functions_.size())) {
            const Stream::Entry entry = stream_->next();
            // A library may hold only subobjects.
            if (entry == Stream::Entry::end_of_block && source_.is_library && defined_functions_.empty())
                return;
            if (entry == Stream::Entry::end_of_block)
                malformed("the module lacks {}",
                          defined_functions_.empty() ? "an entry point" : "the code of a function");
            if (entry == Stream::Entry::block)
                read_block();
            else
                read_record(stream_->record());
        }
    }

    void read_record(const bitcode::Record& record) {
        switch (ModuleCode{record.code}) {
        case ModuleCode::version:
            if (record[0] != 1)
                unsupported("bitcode version {}", record[0]);
            break;
        case ModuleCode::global: source_.values.read_global(record); break;
        case ModuleCode::function:
            source_.values.read_function(record, record[2] ? 0 : attributes_of(record));
            if (!record[2])
                defined_functions_.push_back(source_.values.size() - 1);
            break;
        case ModuleCode::alias:
        case ModuleCode::old_alias: unsupported("an LLVM alias");
        default: break;
        }
    }

    void read_block() {
        const BlockCode block{stream_->block_id()};
        if (has_reached_code_ && block != BlockCode::symbols && block != BlockCode::function) {
            stream_->skip_block();
            return;
        }
        switch (block) {
        case BlockCode::types: source_.types.read(*stream_); break;
        case BlockCode::constants: source_.values.read_constants(*stream_); break;
        case BlockCode::metadata: source_.metadata.read(*stream_); break;
        case BlockCode::attribute_groups: read_attribute_groups(); break;
        case BlockCode::attribute_lists: read_attribute_lists(); break;
        case BlockCode::symbols: read_symbols(); break;
        case BlockCode::function: read_function(); break;
        default: stream_->skip_block();
        }
    }

    void read_attribute_groups() {
        using namespace std::string_view_literals;
        stream_->for_each_record([&](const bitcode::Record& record) {
            if (has_text(record, "waveops-include-helper-lanes"))
                attribute_groups_[record[0]] |= FunctionAttributes::helpers_join_waves;
            if (has_text(record, "fp32-denorm-mode\0ftz"sv))
                attribute_groups_[record[0]] |= FunctionAttributes::flushes_denormals;
            if (has_text(record, "fp32-denorm-mode\0preserve"sv))
                attribute_groups_[record[0]] |= FunctionAttributes::preserves_denormals;
        });
    }

    /// An attribute list refers to attribute groups, which LLVM writes first.
    void read_attribute_lists() {
        stream_->for_each_record([&](const bitcode::Record& record) {
            uint8_t& attributes = attribute_lists_.emplace_back();
            for (const uint64_t id : record.operands) {
                if (const auto group = attribute_groups_.find(id); group != attribute_groups_.end())
                    attributes |= group->second;
            }
        });
    }

    /// A function's record numbers the lists from 1.
    uint8_t attributes_of(const bitcode::Record& function) const {
        constexpr size_t list_field = 4;
        const uint64_t list = function.size() > list_field ? function[list_field] : 0;
        return list - 1 < attribute_lists_.size() ? attribute_lists_[static_cast<size_t>(list - 1)] : 0;
    }

    /// A call's first operand identifies the DXIL operation. So names are needed only in a library, to find functions
    /// that another library defines.
    void read_symbols() {
        if (!source_.is_library) {
            stream_->skip_block();
            return;
        }
        stream_->for_each_record([&](const bitcode::Record& record) {
            Value& value = source_.values[record[0]];
            const auto starts_with = [&](std::string_view prefix) {
                return has_text({0, record.operands.subspan(1, std::min(prefix.size(), record.size() - 1))}, prefix);
            };
            if (value.kind == Value::Kind::declared_function && !starts_with("dx.op.") && !starts_with("llvm."))
                value.kind = Value::Kind::external_function;
        });
    }

    Ref only_entry_point() const {
        const std::vector<uint32_t>& nodes = source_.metadata.entry_points();
        if (nodes.empty() || (nodes.size() != 1 && !source_.is_library))
            malformed("the shader has {} entry points", nodes.size());
        return source_.metadata.at(nodes[0]);
    }

    void read_function() {
        if (!std::exchange(has_reached_code_, true)) {
            source_.types.choose_representations(EntryPoint::has_16_bit_types(only_entry_point()));
            source_.global_count = source_.values.size();
        }
        if (source_.bodies.size() == defined_functions_.size())
            malformed("the module has code that belongs to no function");
        is_at_only_body_ = !source_.is_library && source_.properties.stage != Stage::hull &&
                           defined_functions_.size() == 1 &&
                           defined_functions_[0] == EntryPoint::function_of(only_entry_point());
        if (is_at_only_body_)
            return;
        source_.bodies.push_back({defined_functions_[source_.bodies.size()], stream_->bookmark()});
        stream_->skip_block();
    }

    Bytes part_;
    uint64_t start_;
    LlvmModule source_;
    std::optional<Stream>& stream_ = source_.stream;
    std::optional<ValueTable::Checkpoint> untouched_values_;
    /// The functions that have code, in the order of their blocks.
    std::vector<uint32_t> defined_functions_;
    /// The FunctionAttributes of each group, by its id, and of each list, by its position.
    std::map<uint64_t, uint8_t> attribute_groups_;
    std::vector<uint8_t> attribute_lists_;
    bool has_reached_code_ = false;
    bool is_at_only_body_ = false;
};

Module read(const container::Part& part, SharedDebugInfo debug) {
    return ModuleReader(part.data, part.offset, std::move(debug)).run([](ModuleReader& reader) {
        return reader.translate_only_shader();
    });
}

bool is_library(const container::Part& part) {
    return part.data.size() >= 4 && load_unaligned<uint32_t>(part.data.data()) >> 16 == library_kind;
}

LibraryReader::LibraryReader(const container::Part& part, SharedDebugInfo debug)
    : bytes_(part.data.begin(), part.data.end()),
      reader_(std::make_unique<ModuleReader>(bytes_, part.offset, std::move(debug))),
      entries_(reader_->run([](const ModuleReader& reader) { return reader.list_entries(); })) {}

LibraryReader::~LibraryReader() = default;

Module LibraryReader::translate(uint32_t entry) {
    return reader_->translate_entry(entries_[entry]);
}

} // namespace d3dspv::dxil
