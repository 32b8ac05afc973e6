#include "d3dasm/names.h"

#include "base/error.h"

#include <algorithm>
#include <array>

namespace d3dspv::d3dasm {

const Name* Names::find(uint32_t value) const {
    const auto name = std::find_if(all.begin(), all.end(), [&](const Name& each) { return each.value == value; });
    return name == all.end() ? nullptr : &*name;
}

std::string_view Names::operator[](uint32_t value) const {
    const Name* name = find(value);
    if (!name)
        malformed("{} {} is unknown", what, value);
    return name->text;
}

namespace names {

#define NAMES(identifier, what, ...)                                                                                   \
    constexpr auto identifier##_list = std::to_array<Name>({__VA_ARGS__});                                             \
    constinit const Names identifier {                                                                                 \
        what, identifier##_list                                                                                        \
    }

// clang-format off
NAMES(program_types, "shader type", {0, "ps"}, {1, "vs"}, {2, "gs"}, {3, "hs"}, {4, "ds"}, {5, "cs"});
NAMES(shader_models, "shader model", {0x40, "4_0"}, {0x41, "4_1"}, {0x50, "5_0"}, {0x51, "5_1"});
NAMES(dimensions, "resource dimension", {0, "unknown"}, {1, "buffer"}, {2, "texture1d"}, {3, "texture2d"},
      {4, "texture2dms"}, {5, "texture3d"}, {6, "texturecube"}, {7, "texture1darray"}, {8, "texture2darray"},
      {9, "texture2dmsarray"}, {10, "texturecubearray"}, {11, "raw_buffer"}, {12, "structured_buffer"});
NAMES(return_types, "return type", {1, "unorm"}, {2, "snorm"}, {3, "sint"}, {4, "uint"}, {5, "float"}, {6, "mixed"},
      {7, "double"}, {8, "<continued>"}, {9, "<unused>"});
NAMES(precisions, "precision", {0, "def32"}, {1, "min16f"}, {2, "min2_8f"}, {4, "min16i"}, {5, "min16u"});

NAMES(saturate, "saturation", {1, "sat"});
NAMES(tests, "test", {0, "z"}, {1, "nz"});
NAMES(resinfo_results, "result type", {1, "rcpFloat"}, {2, "uint"});
NAMES(sampleinfo_results, "result type", {1, "uint"});
NAMES(sync_global, "barrier", {1, "uglobal"});
NAMES(sync_group, "barrier", {1, "ugroup"});
NAMES(sync_shared, "barrier", {1, "g"});
NAMES(sync_threads, "barrier", {1, "t"});
NAMES(globally_coherent, "UAV flag", {1, "glc"});
NAMES(rasterizer_ordered, "UAV flag", {1, "rov"});
NAMES(ordered_counter, "UAV flag", {1, "opc"});
NAMES(dynamic_interface, "interface flag", {1, "dynamicindexed"});

// The values are bit positions in the opcode token.
NAMES(global_flags, "global flag", {11, "refactoringAllowed"}, {12, "enableDoublePrecisionFloatOps"},
      {13, "forceEarlyDepthStencil"}, {14, "enableRawAndStructuredBuffers"}, {15, "skipOptimization"},
      {16, "enableMinimumPrecision"}, {17, "enable11_1DoubleExtensions"}, {18, "enable11_1ShaderExtensions"},
      {19, "allResourcesBound"});
NAMES(buffer_accesses, "buffer access", {0, "immediateIndexed"}, {1, "dynamicIndexed"});
NAMES(sampler_modes, "sampler mode", {0, "mode_default"}, {1, "mode_comparison"}, {2, "mode_mono"});
NAMES(interpolations, "interpolation mode", {0, "undefined"}, {1, "constant"}, {2, "linear"}, {3, "linear centroid"},
      {4, "linear noperspective"}, {5, "linear noperspective centroid"}, {6, "linear sample"},
      {7, "linear noperspective sample"});
NAMES(system_values, "system value", {0, "undefined"}, {1, "position"}, {2, "clip_distance"}, {3, "cull_distance"},
      {4, "rendertarget_array_index"}, {5, "viewport_array_index"}, {6, "vertex_id"}, {7, "primitive_id"},
      {8, "instance_id"}, {9, "is_front_face"}, {10, "sampleIndex"}, {11, "finalQuadUeq0EdgeTessFactor"},
      {12, "finalQuadVeq0EdgeTessFactor"}, {13, "finalQuadUeq1EdgeTessFactor"}, {14, "finalQuadVeq1EdgeTessFactor"},
      {15, "finalQuadUInsideTessFactor"}, {16, "finalQuadVInsideTessFactor"}, {17, "finalTriUeq0EdgeTessFactor"},
      {18, "finalTriVeq0EdgeTessFactor"}, {19, "finalTriWeq0EdgeTessFactor"}, {20, "finalTriInsideTessFactor"},
      {21, "finalLineDetailTessFactor"}, {22, "finalLineDensityTessFactor"});
NAMES(primitives, "primitive", {1, "point"}, {2, "line"}, {3, "triangle"}, {6, "lineadj"}, {7, "triangleadj"},
      {8, "patch1"}, {9, "patch2"}, {10, "patch3"}, {11, "patch4"}, {12, "patch5"}, {13, "patch6"}, {14, "patch7"},
      {15, "patch8"}, {16, "patch9"}, {17, "patch10"}, {18, "patch11"}, {19, "patch12"}, {20, "patch13"},
      {21, "patch14"}, {22, "patch15"}, {23, "patch16"}, {24, "patch17"}, {25, "patch18"}, {26, "patch19"},
      {27, "patch20"}, {28, "patch21"}, {29, "patch22"}, {30, "patch23"}, {31, "patch24"}, {32, "patch25"},
      {33, "patch26"}, {34, "patch27"}, {35, "patch28"}, {36, "patch29"}, {37, "patch30"}, {38, "patch31"},
      {39, "patch32"});
NAMES(topologies, "topology", {1, "pointlist"}, {2, "linelist"}, {3, "linestrip"}, {4, "trianglelist"},
      {5, "trianglestrip"}, {10, "linelistadj"}, {11, "linestripadj"}, {12, "trianglelistadj"},
      {13, "trianglestripadj"});
NAMES(domains, "tessellator domain", {1, "domain_isoline"}, {2, "domain_tri"}, {3, "domain_quad"});
NAMES(partitionings, "tessellator partitioning", {1, "partitioning_integer"}, {2, "partitioning_pow2"},
      {3, "partitioning_fractional_odd"}, {4, "partitioning_fractional_even"});
NAMES(tessellator_outputs, "tessellator output", {1, "output_point"}, {2, "output_line"}, {3, "output_triangle_cw"},
      {4, "output_triangle_ccw"});

NAMES(messages, "message", {0x200102, "printf"}, {0x200103, "errorf"});

NAMES(system_names, "system value", {0, "NONE"}, {1, "POS"}, {2, "CLIPDST"}, {3, "CULLDST"}, {4, "RTINDEX"},
      {5, "VPINDEX"}, {6, "VERTID"}, {7, "PRIMID"}, {8, "INSTID"}, {9, "FFACE"}, {10, "SAMPLE"}, {11, "QUADEDGE"},
      {12, "QUADINT"}, {13, "TRIEDGE"}, {14, "TRIINT"}, {15, "LINEDET"}, {16, "LINEDEN"}, {23, "BARYCEN"},
      {24, "SHDINGRATE"}, {25, "CULLPRIM"}, {64, "TARGET"}, {65, "DEPTH"}, {66, "COVERAGE"}, {67, "DEPTHGE"},
      {68, "DEPTHLE"}, {69, "STENCILREF"}, {70, "INNERCOV"});
// These name the elements that have no numbered register. The values are system names.
NAMES(system_registers, "register", {0, "special"}, {7, "primID"}, {65, "oDepth"}, {66, "oMask"}, {67, "oDepthGE"},
      {68, "oDepthLE"}, {69, "oStencilRef"});
NAMES(formats, "format", {0, "unknown"}, {1, "uint"}, {2, "int"}, {3, "float"}, {4, "uint16"}, {5, "int16"},
      {6, "fp16"}, {7, "uint64"}, {8, "int64"}, {9, "double"}, {0x10003, "min16f"}, {0x20003, "min2_8f"},
      {0x40002, "min16i"}, {0x50001, "min16u"});
// clang-format on

#undef NAMES

} // namespace names
} // namespace d3dspv::d3dasm
