#include "radio/format/checksum.hpp"

#include <boost/crc.hpp>
#include <functional>
#include <numeric>

namespace mirobridge::radio {
namespace {

std::uint32_t crc_of(ByteView bytes, const ChecksumRule& rule) {
    // Boost fixes a CRC's width when compiling. A narrower one is the same division at the top of the register.
    const int unused = 32 - rule.bits;
    boost::crc_basic<32> crc(rule.polynomial << unused, rule.initial << unused, 0, rule.reflected, rule.reflected);
    crc.process_bytes(bytes.data(), bytes.size());
    return rule.reflected ? crc.checksum() : crc.checksum() >> unused;
}

std::uint32_t sum_of(ByteView bytes, const ChecksumRule& rule) {
    std::uint32_t sum = std::accumulate(bytes.begin(), bytes.end(), rule.initial);
    if (rule.modulo != 0) sum %= rule.modulo;
    return rule.negated ? 0U - sum : sum;
}

std::uint32_t fletcher_of(ByteView bytes, const ChecksumRule& rule) {
    const std::uint32_t modulo = rule.modulo == 0 ? 255 : rule.modulo;
    std::uint32_t sum = 0;
    std::uint32_t sum_of_sums = 0;
    for (const std::uint8_t byte : bytes) {
        sum = (sum + byte) % modulo;
        sum_of_sums = (sum_of_sums + sum) % modulo;
    }
    return sum_of_sums << 8 | sum;
}

}  // namespace

std::uint32_t checksum_of(ByteView bytes, const ChecksumRule& rule) {
    std::uint32_t value = 0;
    switch (rule.method) {
        case ChecksumRule::Method::sum: value = sum_of(bytes, rule); break;
        case ChecksumRule::Method::exclusive_or:
            value = std::accumulate(bytes.begin(), bytes.end(), rule.initial, std::bit_xor<std::uint32_t>{});
            break;
        case ChecksumRule::Method::fletcher: value = fletcher_of(bytes, rule); break;
        case ChecksumRule::Method::crc: value = crc_of(bytes, rule); break;
    }
    return (value ^ rule.final_xor) & (~std::uint32_t{0} >> (32 - rule.bits));
}

}  // namespace mirobridge::radio
