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
    constexpr std::array stages = {Stage::pixel, Stage::vertex, Stage::geometry,
                                   Stage::hull,  Stage::domain, Stage::compute};
    constexpr uint32_t library = 6;
    constexpr uint32_t mesh = 13;
    constexpr uint32_t node = 15;
    if (kind < stages.size())
        return stages[kind];
    if (kind > node)
        malformed("shader kind {} is unknown", kind);
    unsupported("{}", kind == library ? "a DXIL library"
                      : kind < mesh   ? "ray tracing"
                      : kind < node   ? "mesh shading"
                                      : "a work graph");
}

bool has_text(const bitcode::Record& record, std::string_view text) {
    const auto matches = [](uint64_t operand, char letter) { return operand == static_cast<uint64_t>(letter); };
    return std::search(record.operands.begin(), record.operands.end(), text.begin(), text.end(), matches) !=
           record.operands.end();
}

class ModuleReader {
public:
    ModuleReader(Program& program, Stream& stream) : program_(program), stream_(stream) {}

    void run() {
        if (stream_.next() != Stream::Entry::block || BlockCode{stream_.block_id()} != BlockCode::module)
            malformed("the bitcode does not start with a module");
        stream_.enter_block();
        // Nothing after the last function is needed.
        while (!entry_point_ || (program_.module.layout.empty() && program_.bodies.size() < bodies_.size())) {
            const Stream::Entry entry = stream_.next();
            if (entry == Stream::Entry::end_of_block)
                malformed("the module lacks the code of a function");
            if (entry == Stream::Entry::block)
                read_block();
            else
                read_record(stream_.record());
        }
        if (program_.module.layout.empty())
            translate(nullptr);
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

    /// Only an entry point has these attributes, so it does not matter which group they are in.
    void read_attributes() {
        using namespace std::string_view_literals;
        Properties& properties = program_.module.properties;
        stream_.for_each_record([&](const bitcode::Record& record) {
            if (has_text(record, "waveops-include-helper-lanes"))
                properties.helpers_join_waves = true;
            if (has_text(record, "fp32-denorm-mode\0ftz"sv))
                properties.denormals = Denormals::flushed;
            if (has_text(record, "fp32-denorm-mode\0preserve"sv))
                properties.denormals = Denormals::preserved;
        });
    }

    void read_function() {
        if (!entry_point_) {
            const std::vector<uint32_t>& nodes = program_.metadata.entry_points();
            if (nodes.size() != 1)
                malformed("the shader has {} entry points", nodes.size());
            entry_point_.emplace(program_.metadata.at(nodes[0]), program_.module, program_.interface);
            program_.types.choose_representations(entry_point_->has_16_bit_types);
            program_.global_count = program_.values.size();
        }
        if (bodies_.size() == 1 && bodies_[0] == entry_point_->function && !entry_point_->patch_function) {
            translate(&stream_);
            return;
        }
        if (program_.bodies.size() == bodies_.size())
            malformed("the module has code that belongs to no function");
        program_.bodies.push_back({bodies_[program_.bodies.size()], stream_});
        stream_.skip_block();
    }

    /// From the stream if it is at the only function, and otherwise from the bodies that were set aside.
    void translate(Stream* only_body) {
        Module& module = program_.module;
        Context context(program_, *entry_point_);
        module.layout.push_back(module.add_block());
        if (only_body) {
            if (program_.types[program_.values[bodies_[0]].type].members.count != 0)
                malformed("the entry point has parameters");
            FunctionReader(context).read_shader(*only_body, {});
            return;
        }
        if (entry_point_->function)
            FunctionReader::inline_call(context, *entry_point_->function, {});
        else if (module.properties.stage == Stage::hull)
            program_.interface.pass_control_point_through();
        else
            malformed("the entry point has no code");
        if (entry_point_->patch_function)
            call_patch_function(context);
        module.set_return(program_.builder.block());
    }

    void call_patch_function(Context& context) {
        Module& module = program_.module;
        Builder& builder = program_.builder;
        const BlockId first = module.layout.emplace_back(module.add_block());
        const BlockId end = module.add_block();
        module.set_branch(builder.block(), program_.interface.end_control_points(), {first}, {end});
        builder.append_to(first);
        FunctionReader::inline_call(context, *entry_point_->patch_function, {});
        module.set_jump(builder.block(), {end});
        builder.append_to(module.layout.emplace_back(end));
    }

    Program& program_;
    Stream& stream_;
    std::optional<EntryPoint> entry_point_;
    /// The functions that have code, in the order of their blocks.
    std::vector<uint32_t> bodies_;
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
