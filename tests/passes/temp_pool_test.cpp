#include "passes/temp_pool.h"
#include "support/refusal.h"

namespace d3dspv::test {
namespace {

using namespace vsir;

TEST(TempPool, ReportsADoubleRelease) {
    passes::TempPool pool;
    const TempId temp = pool.acquire(u32);
    pool.release(temp);
    EXPECT_EQ(refusal([&] { pool.release(temp); }, Fault::internal), "TEMP t0 is released but is not held");
}

TEST(TempPool, ReportsALeak) {
    passes::TempPool pool;
    pool.release(pool.acquire(u32));
    pool.acquire(f32);
    EXPECT_EQ(refusal([&] { pool.finish(); }, Fault::internal), "TEMP t1 is never released");
}

} // namespace
} // namespace d3dspv::test
