// This file is compiled into each suite that has test files. D3DSPV_TEST_FILES names the suite's folder.
#include "support/test_files.h"

[[maybe_unused]] const size_t test_file_count = d3dspv::test::register_test_files(D3DSPV_TEST_FILES);
