#include "passes/checks.h"
#include "passes/temp_pool.h"
#include "support/refusal.h"

#include <regex>

namespace d3dspv::test {
namespace {

using namespace vsir;

/// The accesses that remain, in order: "s0" stores to t0 and "l0" loads from it.
std::string accesses_after_allocation(std::string_view text) {
    Module module = parse_body(text, "structured");
    passes::allocate_temps(module);
    const std::string printed = print_body(module);
    const std::regex access(R"((s|l)(?:tore|oad)_temp \[t(\d+)\])");
    std::string result;
    for (std::sregex_iterator match(printed.begin(), printed.end(), access); match != std::sregex_iterator(); ++match)
        result += (result.empty() ? "" : " ") + match->str(1) + match->str(2);
    return result;
}

std::string use(std::string_view temp) {
    static uint32_t count = 0;
    return formatted(" %use{0} = u32 load_temp [{1}]\n store_element [d0] _, 0, %use{0}\n", ++count, temp);
}

constexpr std::string_view three_temps =
    "temp t0 u32 per_iteration\ntemp t1 u32 per_iteration\ntemp t2 u32 per_iteration\n";

std::string with_loop(std::string_view temps, const std::string& before, const std::string& body,
                      const std::string& after) {
    return formatted(
        "{}a:\n{} jump head\nhead:\n jump body merge end continue latch\nbody:\n{} branch true, end, latch\n"
        "latch:\n jump head\nend:\n{} return\n",
        temps, before, body, after);
}

TEST(AllocateTemps, ReusesATempAfterItsLastUse) {
    EXPECT_EQ(accesses_after_allocation(
                  formatted("{}a:\n store_temp [t0] 1\n store_temp [t1] 2\n{} store_temp [t2] 3\n{}{} return\n",
                            three_temps, use("t0"), use("t1"), use("t2"))),
              "s0 s1 l0 s0 l1 l0");
}

TEST(AllocateTemps, KeepsAPhisTempThroughItsLoopAndNoLonger) {
    // t0 is written before the loop and last used at the start of it, yet t1 may not take its place. t2 may.
    const std::string text =
        with_loop(three_temps, " store_temp [t0] 1\n", use("t0") + " store_temp [t1] 2\n" + use("t1"),
                  " store_temp [t2] 3\n" + use("t2"));
    EXPECT_EQ(accesses_after_allocation(text), "s0 l0 s1 l1 s0 l0");
}

TEST(AllocateTemps, KeepsATempThatIsWrittenLongBeforeItsPhi) {
    const std::string text =
        formatted("{}a:\n store_temp [t0] 1\n branch true, arm, join merge join\narm:\n store_temp [t1] 2\n{}"
                  " store_temp [t0] 3\n jump join\njoin:\n{} return\n",
                  three_temps, use("t1"), use("t0"));
    EXPECT_EQ(accesses_after_allocation(text), "s0 s1 l1 s0 l0");
}

TEST(AllocateTemps, SharesWithinALoopOnlyWhatLivesForOneIteration) {
    const std::string body = use("t0") + " store_temp [t0] 1\n store_temp [t1] 2\n" + use("t1");
    EXPECT_EQ(accesses_after_allocation(with_loop("temp t0 u32\ntemp t1 u32 per_iteration\n", "", body, "")),
              "l0 s0 s1 l1");
    const std::string apart = " store_temp [t0] 1\n" + use("t0") + " store_temp [t1] 2\n" + use("t1");
    EXPECT_EQ(accesses_after_allocation(with_loop(three_temps, "", apart, "")), "s0 l0 s0 l0");
}

TEST(AllocateTemps, KeepsAClassForEachType) {
    EXPECT_EQ(accesses_after_allocation(
                  formatted("temp t0 u64\ntemp t1 u32\na:\n store_temp [t0] 1:u64\n %wide = u64 load_temp [t0]\n"
                            " store_element [d0] _, 0, %wide\n store_temp [t1] 2\n{} return\n",
                            use("t1"))),
              "s0 l0 s1 l1");
}

TEST(AllocateTemps, GivesAnUnusedResultNoTemp) {
    Module module = parse_body("temp t0 u32\na:\n %x = u32 iadd 1, 2\n store_temp [t0] %x\n return\n", "structured");
    passes::allocate_temps(module);
    EXPECT_EQ(print_body(module), "\nb0:\n    return\n");
}

TEST(AllocateTemps, DropsACopyOntoItself) {
    const std::string text = formatted("{}a:\n store_temp [t0] 1\n jump b\nb:\n %x = u32 load_temp [t0]\n store_temp "
                                       "[t1] %x\n jump c\nc:\n{} return\n",
                                       three_temps, use("t1"));
    EXPECT_EQ(accesses_after_allocation(text), "s0 l0");
}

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
