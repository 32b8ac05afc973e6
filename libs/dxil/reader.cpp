// Reads the LLVM module block by block. Symbol tables are skipped: a call's first operand says what it does.
#include "dxil/reader.h"

#include "dxil/function_reader.h"
#include "dxil/llvm_codes.h"

#include <algorithm>

namespace d3dspv::dxil {
namespace {

using namespace vsir;
using bitcode::Stream;

Stage stage_of(uint32_t kind) {
    constexpr std::array<const char*, 16> names = {
        nullptr,       nullptr,          "the geometry stage", "the hull stage", "the domain stage",
        nullptr,       "a DXIL library", "ray tracing",        "ray tracing",    "ray tracing",
        "ray tracing", "ray tracing",    "ray tracing",        "the mesh stage", "the amplification stage",
        "a work graph"};
    if (kind >= names.size())
        malformed("shader kind {} is unknown", kind);
    if (names[kind])
        unsupported("{}", names[kind]);
    return kind == 0 ? Stage::pixel : kind == 1 ? Stage::vertex : Stage::compute;
}

class ModuleReader {
public:
    ModuleReader(Program& program, Stream& stream) : program_(program), stream_(stream) {}

    void run() {
        if (stream_.next() != Stream::Entry::block || BlockCode{stream_.block_id()} != BlockCode::module)
            malformed("the bitcode does not start with a module");
        stream_.enter_block();
        // Nothing after the entry point's code is needed.
        while (program_.module.layout.empty()) {
            const Stream::Entry entry = stream_.next();
            if (entry == Stream::Entry::end_of_block)
                malformed("the entry point has no code");
            if (entry == Stream::Entry::block)
                read_block();
            else
                read_record(stream_.record());
        }
    }

private:
    void read_record(const bitcode::Record& record) {
        switch (ModuleCode{record.code}) {
        case ModuleCode::version:
            if (record[0] != 1)
                unsupported("bitcode version {}", record[0]);
            break;
        case ModuleCode::global: program_.values.read_global(record); break;
        case ModuleCode::function:
            program_.values.read_function(record);
            if (!record[2])
                bodies_.push_back(program_.values.size() - 1);
            break;
        case ModuleCode::alias:
        case ModuleCode::old_alias: unsupported("an LLVM alias");
        default: break;
        }
    }

    void read_block() {
        const BlockCode block{stream_.block_id()};
        if (entry_point_ && block != BlockCode::function) {
            stream_.skip_block();
            return;
        }
        switch (block) {
        case BlockCode::types: program_.types.read(stream_); break;
        case BlockCode::constants: program_.values.read_constants(stream_); break;
        case BlockCode::metadata: program_.metadata.read(stream_); break;
        case BlockCode::attribute_groups: read_attributes(); break;
        case BlockCode::function: read_function(); break;
        default: stream_.skip_block();
        }
    }

    /// Only an entry point has this attribute, so it does not matter which group it is in.
    void read_attributes() {
        constexpr std::string_view attribute = "waveops-include-helper-lanes";
        stream_.for_each_record([&](const bitcode::Record& record) {
            const auto matches = [](uint64_t operand, char letter) { return operand == static_cast<uint64_t>(letter); };
            if (std::search(record.operands.begin(), record.operands.end(), attribute.begin(), attribute.end(),
                            matches) != record.operands.end())
                program_.module.properties.helpers_join_waves = true;
        });
    }

    void read_function() {
        if (!entry_point_) {
            const std::vector<uint32_t>& nodes = program_.metadata.entry_points();
            if (nodes.size() != 1)
                malformed("the shader has {} entry points", nodes.size());
            entry_point_.emplace(program_.metadata.at(nodes[0]), program_.module, program_.interface);
            program_.types.choose_representations(entry_point_->has_16_bit_types);
        }
        if (next_body_ < bodies_.size() && bodies_[next_body_++] == entry_point_->function)
            FunctionReader(program_, *entry_point_).read(stream_);
        else
            stream_.skip_block();
    }

    Program& program_;
    Stream& stream_;
    std::optional<EntryPoint> entry_point_;
    /// The functions that have code, in the order of their blocks.
    std::vector<uint32_t> bodies_;
    size_t next_body_ = 0;
};

} // namespace

Module read(const container::Part& part) {
    constexpr uint32_t bitcode_header = 8;
    uint64_t start = part.offset;
    std::optional<Stream> stream;
    try {
        const ByteReader header(part.data, "the DXIL part");
        Program program;
        Properties& properties = program.module.properties;
        properties.stage = stage_of(header.word(0) >> 16);
        properties.model_major = bit_field(header.word(0), 4, 4);
        properties.model_minor = bit_field(header.word(0), 0, 4);
        if (as_text(header.slice(bitcode_header, 4)) != "DXIL")
            malformed("the DXIL part lacks its magic number");
        const uint64_t offset = uint64_t{bitcode_header} + header.word(16);
        const Bytes bitcode = header.slice(offset, header.word(20));
        start += offset;

        ModuleReader(program, stream.emplace(bitcode)).run();
        return std::move(program.module);
    } catch (Error& error) {
        error.add_place(formatted("byte {}", start + (stream ? stream->offset() : 0)));
        throw;
    }
}

} // namespace d3dspv::dxil
