/** @file
 * d3dspv translates Direct3D shader bytecode to SPIR-V for Vulkan.
 *
 * SPDX-License-Identifier: MIT
 *
 * d3dspv_translate() turns bytecode into a module in one call. To make several variants of one shader, call
 * d3dspv_shader_parse() once and d3dspv_shader_compile() for each. d3dspv_root_signature.h adds root signatures, and
 * d3dspv_vulkan.h adds the helpers that need Vulkan's types.
 *
 * Conventions:
 * - An input structure starts with its `type` and a `next` pointer, which chains further options as Vulkan's pNext
 *   does. A chain has each type at most once, in any order. A zero in any other field selects the default.
 * - A structure that the library returns through a pointer may gain fields at its end in a later release. A structure
 *   that is passed or returned in an array never changes.
 * - What a getter returns stays valid until its object is freed.
 * - A function that creates an object sets the pointer to NULL on failure. Getters and free functions accept NULL.
 * - A `messages` argument may be NULL. Otherwise it receives NULL or text to release with d3dspv_free_messages(). The
 *   text gives the place and cause of a failure, or warnings after a success. Each line ends in a newline, and a
 *   warning starts with "warning: " after the source's name.
 * - The library has no global state. Threads may share its objects without a lock of their own.
 * - The same input gives the same output on every platform.
 */
#ifndef D3DSPV_H
#define D3DSPV_H

#include "d3dspv/bindings.h"
#include "d3dspv/compile.h"
#include "d3dspv/container.h"
#include "d3dspv/core.h"
#include "d3dspv/debugging.h"
#include "d3dspv/linking.h"
#include "d3dspv/parameters.h"
#include "d3dspv/reflection.h"
#include "d3dspv/replay.h"
#include "d3dspv/rules.h"
#include "d3dspv/target.h"

#endif
