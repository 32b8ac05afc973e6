/* Draws four textured tiles as a Direct3D 12 layer would: from a root signature and two shaders. doc/integration.md
 * walks through it.
 *
 *     cc -std=c99 bindless.c gpu.c $(pkg-config --cflags --libs d3dspv vulkan) -o bindless
 *     ./bindless bindless.root.dxil bindless.vertex.dxil bindless.pixel.dxil tiles.ppm
 */
#include "common.h"
#include "gpu.h"

#include <d3dspv_root_signature.h>

enum { most_sets = 4, most_bindings = 16, heap_size = 8, picture_size = 64, tile_count = 4 };

/* The root parameters of bindless.hlsl, and where its resources lie in the heap. */
enum { tiles_parameter, textures_parameter, tint_parameter, parameter_count };
enum { tint_index = 1, table_start = 3 };

static d3dspv_layout* derive_layout(const char* path) {
    const d3dspv_source_info source = load(path);
    d3dspv_root_signature* signature;
    check(d3dspv_root_signature_parse(&source, &signature, &messages));
    free((void*)source.data);

    const d3dspv_layout_info info = {.type = D3DSPV_STRUCTURE_TYPE_LAYOUT_INFO,
                                     .flags = D3DSPV_LAYOUT_ROOT_ADDRESSES,
                                     .resource_heap_size = heap_size,
                                     .sampler_heap_size = heap_size};
    d3dspv_layout* layout;
    check(d3dspv_layout_create(signature, &info, &layout, &messages));
    d3dspv_root_signature_free(signature);
    return layout;
}

static d3dspv_shader* parse_shader(const char* path) {
    const d3dspv_source_info source = load(path);
    d3dspv_shader* shader;
    check(d3dspv_shader_parse(&source, &shader, &messages));
    free((void*)source.data);
    return shader;
}

static d3dspv_module* compile(const gpu* device, const d3dspv_layout_properties* layout, const d3dspv_shader* shader,
                              const d3dspv_shader* previous, const d3dspv_shader* following) {
    const d3dspv_link_info link = {.type = D3DSPV_STRUCTURE_TYPE_LINK_INFO,
                                   .next = layout->binding_info,
                                   .previous = d3dspv_shader_get_signatures(previous),
                                   .previous_stage = D3DSPV_STAGE_VERTEX,
                                   .following = d3dspv_shader_get_signatures(following),
                                   .following_stage = D3DSPV_STAGE_PIXEL};
    d3dspv_compile_info info = {.type = D3DSPV_STRUCTURE_TYPE_COMPILE_INFO, .next = &link};
    d3dspv_feature features[D3DSPV_VULKAN_MAX_FEATURES];
    d3dspv_vulkan_set_target(&info, &device->description, features);

    d3dspv_module* module;
    check(d3dspv_shader_compile(shader, &info, &module, &messages));
    return module;
}

/* Enough for this example: a layer also converts comparisons, borders, anisotropy and levels. */
static VkSampler make_sampler(const gpu* device, const d3dspv_static_sampler* sampler) {
    const VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                      .magFilter = (VkFilter)(sampler->filter >> 2 & 1),
                                      .minFilter = (VkFilter)(sampler->filter >> 4 & 1),
                                      .addressModeU = (VkSamplerAddressMode)(sampler->address_u - 1),
                                      .addressModeV = (VkSamplerAddressMode)(sampler->address_v - 1)};
    VkSampler result;
    gpu_check(vkCreateSampler(device->device, &info, NULL, &result));
    return result;
}

/* Makes one set of the layout, and its descriptor set in a pool of its own. */
static VkDescriptorSetLayout make_set(const gpu* device, const d3dspv_layout_properties* layout, uint32_t number,
                                      VkDescriptorSet* set) {
    VkDescriptorSetLayoutBinding bindings[most_bindings];
    VkDescriptorBindingFlags flags[most_bindings];
    VkDescriptorPoolSize sizes[most_bindings];
    VkSampler samplers[most_bindings];
    uint32_t count = 0;
    for (uint32_t i = 0; i < layout->binding_count && count < most_bindings; ++i) {
        const d3dspv_layout_binding* binding = &layout->bindings[i];
        if (binding->set != number)
            continue;
        const VkDescriptorType type = (VkDescriptorType)binding->descriptor_type;
        bindings[count] =
            (VkDescriptorSetLayoutBinding){binding->binding, type, binding->count, binding->stage_flags, NULL};
        if (binding->static_sampler) {
            samplers[count] = make_sampler(device, binding->static_sampler);
            bindings[count].pImmutableSamplers = &samplers[count];
        }
        flags[count] = VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT;
        sizes[count++] = (VkDescriptorPoolSize){type, binding->count};
    }
    const VkDescriptorSetLayoutBindingFlagsCreateInfo flags_info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO, NULL, count, flags};
    const VkDescriptorSetLayoutCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, &flags_info, 0,
                                                  count, bindings};
    VkDescriptorSetLayout set_layout;
    gpu_check(vkCreateDescriptorSetLayout(device->device, &info, NULL, &set_layout));

    const VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, NULL, 0, 1, count, sizes};
    VkDescriptorSetAllocateInfo allocation = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, .descriptorSetCount = 1, .pSetLayouts = &set_layout};
    gpu_check(vkCreateDescriptorPool(device->device, &pool, NULL, &allocation.descriptorPool));
    gpu_check(vkAllocateDescriptorSets(device->device, &allocation, set));
    return set_layout;
}

static VkPipelineLayout make_pipeline_layout(const gpu* device, const d3dspv_layout_properties* layout,
                                             VkDescriptorSet sets[most_sets]) {
    VkDescriptorSetLayout set_layouts[most_sets];
    for (uint32_t i = 0; i < layout->set_count; ++i)
        set_layouts[i] = make_set(device, layout, i, &sets[i]);
    const VkPushConstantRange range = {VK_SHADER_STAGE_ALL, 0, layout->push_constant_size};
    const VkPipelineLayoutCreateInfo info = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, NULL, 0, layout->set_count, set_layouts, 1, &range};
    VkPipelineLayout result;
    gpu_check(vkCreatePipelineLayout(device->device, &info, NULL, &result));
    return result;
}

/* What CreateShaderResourceView() and its like come to: all of the write but the resource. */
static VkWriteDescriptorSet heap_write(const d3dspv_layout_properties* layout, const VkDescriptorSet* sets,
                                       d3dspv_register_class register_class, d3dspv_view view, uint32_t index) {
    const d3dspv_route* route = layout->routes;
    while (route->source != D3DSPV_ROUTE_HEAP || route->register_class != register_class || route->view != view)
        ++route;
    return (VkWriteDescriptorSet){.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = sets[route->set],
                                  .dstBinding = route->binding,
                                  .dstArrayElement = index,
                                  .descriptorCount = 1,
                                  .descriptorType = (VkDescriptorType)route->descriptor_type};
}

/* A tint that dims blue, and chequered textures in red, green, blue and white. */
static void fill_heap(const gpu* device, const d3dspv_layout_properties* layout, const VkDescriptorSet* sets) {
    const float tint[4] = {1, 1, 0.6F, 1};
    const VkDescriptorBufferInfo buffer = {gpu_make_buffer(device, tint, sizeof tint).handle, 0, VK_WHOLE_SIZE};
    VkWriteDescriptorSet write = heap_write(layout, sets, D3DSPV_REGISTER_CBV, 0, tint_index);
    write.pBufferInfo = &buffer;
    vkUpdateDescriptorSets(device->device, 1, &write, 0, NULL);

    const uint32_t colours[tile_count] = {0xff0000ff, 0xff00ff00, 0xffff0000, 0xffffffff};
    for (uint32_t i = 0; i < tile_count; ++i) {
        const uint32_t texels[4] = {colours[i], 0, 0, colours[i]};
        const VkDescriptorImageInfo image = {VK_NULL_HANDLE, gpu_make_image(device, texels, 2).view,
                                             VK_IMAGE_LAYOUT_GENERAL};
        write = heap_write(layout, sets, D3DSPV_REGISTER_SRV, D3DSPV_VIEW_TEXTURE, table_start + i);
        write.pImageInfo = &image;
        vkUpdateDescriptorSets(device->device, 1, &write, 0, NULL);
    }
}

/* What SetGraphicsRootDescriptorTable() and its like come to. */
static void set_root_arguments(const gpu* device, const d3dspv_layout_properties* layout, VkPipelineLayout target) {
    const struct {
        float x, y;
        uint32_t texture_index;
    } tiles[tile_count] = {{-1, 1, 3}, {0, 1, 0}, {-1, 0, 1}, {0, 0, 2}};
    const VkDeviceAddress tiles_address = gpu_make_buffer(device, tiles, sizeof tiles).address;
    const uint32_t table = table_start;
    const uint32_t tint = tint_index;
    const void* values[] = {
        [tiles_parameter] = &tiles_address, [textures_parameter] = &table, [tint_parameter] = &tint};
    for (uint32_t i = 0; i < parameter_count; ++i) {
        const d3dspv_root_argument* argument = &layout->arguments[i];
        vkCmdPushConstants(device->commands, target, VK_SHADER_STAGE_ALL, argument->offset, argument->size, values[i]);
    }
}

static int save_picture(const char* path, const uint8_t* texels) {
    FILE* file = fopen(path, "wb");
    if (file) {
        fprintf(file, "P6\n%d %d\n255\n", picture_size, picture_size);
        for (int i = 0; i < picture_size * picture_size; ++i, texels += 4)
            fwrite(texels, 1, 3, file);
    }
    if (file && fclose(file) == 0)
        return 0;
    perror(path);
    return 1;
}

int main(int argc, char** argv) {
    if (argc != 5) {
        fputs("usage: bindless bindless.root.dxil bindless.vertex.dxil bindless.pixel.dxil PICTURE.ppm\n", stderr);
        return 2;
    }
    gpu device;
    gpu_open(&device);

    d3dspv_layout* derived = derive_layout(argv[1]);
    const d3dspv_layout_properties* layout = d3dspv_layout_get_properties(derived);
    if (layout->argument_count != parameter_count) {
        fprintf(stderr, "%s: this is not the root signature of bindless.hlsl\n", argv[1]);
        return 1;
    }
    VkDescriptorSet sets[most_sets];
    VkPipelineLayout pipeline_layout = make_pipeline_layout(&device, layout, sets);

    d3dspv_shader* shaders[2] = {parse_shader(argv[2]), parse_shader(argv[3])};
    d3dspv_module* modules[2] = {compile(&device, layout, shaders[0], NULL, shaders[1]),
                                 compile(&device, layout, shaders[1], shaders[0], NULL)};
    VkPipeline pipeline = gpu_make_pipeline(&device, pipeline_layout, modules, picture_size);
    for (int i = 0; i < 2; ++i) {
        d3dspv_module_free(modules[i]);
        d3dspv_shader_free(shaders[i]);
    }

    fill_heap(&device, layout, sets);
    vkCmdBindPipeline(device.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdBindDescriptorSets(device.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_layout, 0, layout->set_count,
                            sets, 0, NULL);
    set_root_arguments(&device, layout, pipeline_layout);
    d3dspv_layout_free(derived);

    const gpu_image target = gpu_make_image(&device, NULL, picture_size);
    return save_picture(argv[4], gpu_draw(&device, &target, tile_count));
}
