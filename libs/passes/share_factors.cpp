// Shaders scale each channel of a colour by the same weights, as in `(r * w) * k` and `(g * w) * k`. Multiplying w by k
// first saves an instruction for each further channel.
#include "passes/float_trees.h"
#include "passes/origin.h"

#include <algorithm>

namespace d3dspv::passes {
namespace {

using namespace vsir;

struct Factor {
    bool is_divisor;
    ValueId value;

    /// Divisors sort last, so that a product starts with a factor that needs no reciprocal.
    uint32_t key() const { return (is_divisor ? 1U << 31 : 0) | number(value); }
};

/// The factors of a tree of products and quotients, in the order of their keys.
struct Product {
    FloatTrees::Root* root;
    uint32_t count = 0;
    std::array<Factor, 6> factors{};

    void add(Factor factor) {
        uint32_t place = count++;
        for (; place > 0 && factors[place - 1].key() > factor.key(); --place)
            factors[place] = factors[place - 1];
        factors[place] = factor;
    }
    uint64_t pair_key(uint32_t first, uint32_t second) const {
        return uint64_t{factors[first].key()} << 32 | factors[second].key();
    }
};

/// Multiplies `product`, or 1 if that is ValueId::none, by the factors that have a bit in the mask.
ValueId multiply_factors(Builder& builder, ValueId product, const Product& tree, uint32_t mask) {
    const Type type = builder.type_of(tree.root->value);
    for (; mask; mask &= mask - 1) {
        const auto [is_divisor, factor] = tree.factors[std::countr_zero(mask)];
        if (product == ValueId::none && is_divisor)
            product = builder.real(type, 1);
        product = product == ValueId::none
                      ? factor
                      : builder.reuse_or_emit(is_divisor ? Op::fdiv : Op::fmul, type, {product, factor});
    }
    return product;
}

class FactorSharing {
public:
    explicit FactorSharing(FloatTrees& trees) : trees_(trees), module_(trees.module()) {}

    void run(std::span<FloatTrees::Root> roots) {
        // Going backward finds each tree before those inside it.
        for (size_t i = roots.size(); i-- > 0;)
            collect(roots[i]);
        std::sort(pairs_.begin(), pairs_.end());
        for (; !products_.empty(); products_.pop_back())
            regroup(products_.back());
    }

private:
    void collect(FloatTrees::Root& place) {
        const ValueId root = place.value;
        const Op op = module_.values[root].op;
        if (op != Op::fmul && op != Op::fdiv && op != Op::fma)
            return;
        if (!trees_.is_inner_product(module_.operand(root, 0)) &&
            (op == Op::fdiv || !trees_.is_inner_product(module_.operand(root, 1))))
            return;
        if (trees_.is_part_of_product(root))
            return;
        Product product{&place};
        add_factors(product, root, size32(product.factors));
        for (uint32_t second = 1; second < product.count; ++second) {
            for (uint32_t first = 0; first < second; ++first)
                pairs_.push_back(product.pair_key(first, second));
        }
        products_.push_back(product);
    }

    /// Adds the factors of a product or a quotient, until there are `most` in all.
    void add_factors(Product& product, ValueId value, uint32_t most) {
        for (const uint32_t side : {0U, 1U}) {
            const ValueId operand = module_.operand(value, side);
            const bool is_divisor = side == 1 && module_.values[value].op == Op::fdiv;
            const uint32_t limit = side == 0 ? most - 1 : most;
            if (!is_divisor && product.count + 2 <= limit && trees_.is_inner_product(operand)) {
                trees_.note_part_of_product(operand);
                add_factors(product, operand, limit);
            } else {
                product.add({is_divisor, operand});
            }
        }
    }

    /// Returns how many scalar products have both factors. The driver folds two constants, which is better still.
    uint32_t users_of_pair(const Product& product, uint32_t first, uint32_t second) const {
        const ValueId a = product.factors[first].value;
        const ValueId b = product.factors[second].value;
        if (module_.values[a].is_constant() && module_.values[b].is_constant())
            return UINT32_MAX;
        if (a == b)
            return 1;
        const auto [begin, end] = std::equal_range(pairs_.begin(), pairs_.end(), product.pair_key(first, second));
        const auto count = static_cast<uint32_t>(end - begin);
        return is_splat(module_, a) && is_splat(module_, b) ? count * module_.type_of(a).count() : count;
    }

    /// Returns a mask of the factors that the most products share, or 0 if none are shared.
    uint32_t shared_factors(const Product& product) const {
        uint32_t most_users = 1;
        uint32_t shared = 0;
        for (uint32_t second = 1; second < product.count; ++second) {
            for (uint32_t first = 0; first < second; ++first) {
                const uint32_t users = users_of_pair(product, first, second);
                const uint32_t pair = 1U << first | 1U << second;
                if (users > most_users)
                    shared = pair;
                else if (users == most_users && (shared & pair))
                    shared |= pair;
                most_users = std::max(most_users, users);
            }
        }
        return shared;
    }

    void regroup(const Product& product) {
        const uint32_t shared = shared_factors(product);
        const uint32_t others = ~shared & ((1U << product.count) - 1);
        const auto is_extreme = [&](Factor each) { return may_be_extreme_constant(module_, each.value); };
        if (shared == 0 || others == 0 ||
            std::ranges::any_of(std::span(product.factors).first(product.count), is_extreme))
            return;
        const ValueId root = product.root->value;
        trees_.replace(*product.root, [&](Builder& builder) {
            const ValueId scale = multiply_factors(builder, ValueId::none, product, shared);
            const ValueId whole = multiply_factors(builder, scale, product, others);
            const bool has_addend = module_.values[root].op == Op::fma;
            return has_addend ? builder.binary(Op::fadd, whole, module_.operand(root, 2)) : whole;
        });
    }

    FloatTrees& trees_;
    const Module& module_;
    FlatVector<Product> products_;
    /// The key of each pair of factors, once for each product that has it.
    FlatVector<uint64_t> pairs_;
};

} // namespace

void share_factors(FloatTrees& trees, std::span<FloatTrees::Root> roots) {
    FactorSharing(trees).run(roots);
}

} // namespace d3dspv::passes
