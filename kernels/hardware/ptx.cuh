#pragma once

#include <array>
#include <cstdint>

#include "kernels/primitives.cuh"

// The instructions that have no intrinsic. The emulator has its own version of this file. An instruction that
// the target lacks compiles to a trap; `probe_instruction_set` keeps the host from launching its kernel.
// An `address` is in the shared-memory window.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
#define EPISWEEP_SM80_ASM(...) asm volatile(__VA_ARGS__)
#else
#define EPISWEEP_SM80_ASM(...) __trap()
#endif
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
#define EPISWEEP_SM90_ASM(...) asm volatile(__VA_ARGS__)
#define EPISWEEP_INSTRUCTION_SET InstructionSet::wgmma
#else
#define EPISWEEP_SM90_ASM(...) __trap()
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
#define EPISWEEP_INSTRUCTION_SET InstructionSet::mma
#else
#define EPISWEEP_INSTRUCTION_SET InstructionSet::scalar
#endif
#endif

#pragma nv_diag_suppress declared_but_not_referenced, set_but_not_used, used_before_set

namespace episweep::kernels {

// Never launched. Its thread limit tells the host which of the compiled targets the driver has loaded.
static __global__ void __launch_bounds__(get_probe_thread_limit(EPISWEEP_INSTRUCTION_SET))
    probe_instruction_set() {}

// The code of a kernel is left out of the targets that cannot run it.
template <InstructionSet kInstructions>
inline constexpr bool kIsCompiled = kInstructions <= EPISWEEP_INSTRUCTION_SET;

using Fragment = std::array<std::uint32_t, 4>;

__device__ inline std::uint32_t get_shared_address(std::uint32_t offset) {
  return static_cast<std::uint32_t>(__cvta_generic_to_shared(block_shared_words)) + offset;
}

// For a pointer that was itself loaded from memory. Generic accesses are slower, and never count as uniform.
template <typename T>
__device__ T* assume_global(T* pointer) {
  __builtin_assume(__isGlobal(pointer));
  return pointer;
}

// Keeps the compiler from moving parts of the computation of `value` into the loops that use it.
__device__ inline std::uint32_t make_opaque(std::uint32_t value) {
  asm volatile("" : "+r"(value));
  return value;
}

// c + popcount(A and B) for 16 rows, 8 columns and 256 bits, from the whole warp's fragments. With
// g = lane / 4 and t = lane % 4, a thread has words t and t + 4 of rows g and g + 8 as a[0], a[2] and a[1],
// a[3]; the same words of column g; and the results of rows g and g + 8 in columns 2t and 2t + 1.
__device__ inline Fragment mma_and_popcount(const Fragment& a, const std::array<std::uint32_t, 2>& b,
                                            const Fragment& c) {
  Fragment d;
  EPISWEEP_SM80_ASM(
      "mma.sync.aligned.m16n8k256.row.col.s32.b1.b1.s32.and.popc {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
      "{%10,%11,%12,%13};" : "=r"(d[0]),
      "=r"(d[1]), "=r"(d[2]), "=r"(d[3]) : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]),
      "r"(c[0]), "r"(c[1]), "r"(c[2]), "r"(c[3]));
  return d;
}

// Lane 8m + r names row r, of 16 bytes, of matrix m. Lane 4r + t gets word t of row r of each matrix.
__device__ inline Fragment load_matrices(std::uint32_t address) {
  Fragment d;
  EPISWEEP_SM80_ASM("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];" : "=r"(d[0]), "=r"(d[1]),
                    "=r"(d[2]), "=r"(d[3]) : "r"(address) : "memory");
  return d;
}

__device__ inline uint2 load_shared_pair(std::uint32_t address) {
  return *static_cast<const uint2*>(__cvta_shared_to_generic(address));
}

__device__ inline void initialize_barrier(std::uint32_t barrier, int arrival_count) {
  EPISWEEP_SM80_ASM("mbarrier.init.shared.b64 [%0], %1;" ::"r"(barrier), "r"(arrival_count) : "memory");
}

// Lane 0 arrives. A branch in place of the predicate would make ptxas treat the enclosing loops as divergent.
__device__ inline void arrive_for_warp(std::uint32_t barrier) {
  EPISWEEP_SM80_ASM(
      "{.reg .b64 state; .reg .pred p; setp.eq.s32 p, %1, 0; @p mbarrier.arrive.shared.b64 state, [%0];}" ::
          "r"(barrier),
      "r"(lane_in_warp()) : "memory");
}

// Waits until the barrier's phase of this parity is complete.
__device__ inline void wait_for_barrier(std::uint32_t barrier, std::uint32_t parity) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  asm volatile(
      "{.reg .pred done; RETRY: mbarrier.try_wait.parity.shared.b64 done, [%0], %1; @!done bra RETRY;}" ::"r"(
          barrier),
      "r"(parity)
      : "memory");
#else
  EPISWEEP_SM80_ASM(
      "{.reg .pred done; RETRY: mbarrier.test_wait.parity.shared.b64 done, [%0], %1; @!done bra RETRY;}" ::
          "r"(barrier),
      "r"(parity) : "memory");
#endif
}

// Starts a copy of 16 aligned bytes from global memory.
__device__ inline void copy_async(std::uint32_t address, const void* source) {
  EPISWEEP_SM80_ASM("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(address), "l"(source) : "memory");
}

// Arrives at the barrier when all of this thread's `copy_async` calls so far have finished.
__device__ inline void arrive_after_copies(std::uint32_t barrier) {
  EPISWEEP_SM80_ASM("cp.async.mbarrier.arrive.noinc.shared.b64 [%0];" ::"r"(barrier) : "memory");
}

__device__ inline void wait_for_copies() { EPISWEEP_SM80_ASM("cp.async.wait_all;" :: : "memory"); }

// Orders this thread's earlier shared-memory writes before later bulk copies.
__device__ inline void fence_async_proxy() { EPISWEEP_SM90_ASM("fence.proxy.async;" :: : "memory"); }

// Arrives at the barrier, whose phase then also waits for `byte_count` bytes of `copy_bulk`.
__device__ inline void arrive_and_expect_bytes(std::uint32_t barrier, std::uint32_t byte_count) {
  EPISWEEP_SM90_ASM("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(barrier),
                    "r"(byte_count) : "memory");
}

__device__ inline void copy_bulk(std::uint32_t address, const void* source, std::uint32_t byte_count,
                                 std::uint32_t barrier) {
  EPISWEEP_SM90_ASM(
      "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];" ::"r"(
          address),
      "l"(source), "r"(byte_count), "r"(barrier) : "memory");
}

// True in one lane of the warp. Unlike a lane test, it lets ptxas issue bulk copies from uniform registers.
__device__ inline bool elect_lane() {
  std::uint32_t is_elected;
  EPISWEEP_SM90_ASM("{.reg .pred p; elect.sync _|p, 0xffffffff; selp.u32 %0, 1, 0, p;}" : "=r"(is_elected));
  return is_elected != 0;
}

template <int kRegisterCount>
__device__ void lower_register_limit() {
  EPISWEEP_SM90_ASM("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(kRegisterCount));
}

template <int kRegisterCount>
__device__ void raise_register_limit() {
  EPISWEEP_SM90_ASM("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(kRegisterCount));
}

__device__ inline void fence_wgmma() { EPISWEEP_SM90_ASM("wgmma.fence.sync.aligned;" :: : "memory"); }
__device__ inline void commit_wgmma() { EPISWEEP_SM90_ASM("wgmma.commit_group.sync.aligned;" :: : "memory"); }

// Waits until no more than the latest kPendingCount groups are unfinished.
template <int kPendingCount>
__device__ void wait_for_wgmma() {
  EPISWEEP_SM90_ASM("wgmma.wait_group.sync.aligned %0;" ::"n"(kPendingCount) : "memory");
}

// Keeps the compiler from moving accesses to accumulators across `wait_for_wgmma`.
template <std::size_t kCount>
__device__ void fence_registers(std::array<Fragment, kCount>& d) {
  unrolled<4 * kCount>([&](int i) { asm volatile("" : "+r"(d[i / 4][i % 4])::"memory"); });
}

#define EPISWEEP_D1(j) "+r"(d[j][0]), "+r"(d[j][1]), "+r"(d[j][2]), "+r"(d[j][3])
#define EPISWEEP_D2(j) EPISWEEP_D1(j), EPISWEEP_D1(j + 1)
#define EPISWEEP_D4(j) EPISWEEP_D2(j), EPISWEEP_D2(j + 2)
#define EPISWEEP_D8(j) EPISWEEP_D4(j), EPISWEEP_D4(j + 4)
#define EPISWEEP_TEN(t) \
  "%" #t "0,%" #t "1,%" #t "2,%" #t "3,%" #t "4,%" #t "5,%" #t "6,%" #t "7,%" #t "8,%" #t "9,"
#define EPISWEEP_WGMMA(n, d_list, a_and_b, accumulate_operand, ...)                                \
  EPISWEEP_SM90_ASM("{.reg .pred p; setp.ne.b32 p, " accumulate_operand                            \
                    ", 0; wgmma.mma_async.sync.aligned.m64n" #n "k256.s32.b1.b1.and.popc {" d_list \
                    "}, " a_and_b ", p;}" : __VA_ARGS__,                                           \
                    "l"(b), "r"(accumulate ? 1 : 0) : "memory")
#define EPISWEEP_A "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3])

// `mma_and_popcount` for each of a warpgroup's warps and kCount groups of 8 columns, asynchronously. `b` is a
// shared-memory matrix descriptor. Without `accumulate`, the earlier contents of `d` are ignored.
template <std::size_t kCount>
__device__ void start_wgmma(std::array<Fragment, kCount>& d, const Fragment& a, std::uint64_t b,
                            bool accumulate) {
  // clang-format off
  if constexpr (kCount == 2) {
    EPISWEEP_WGMMA(16, "%0,%1,%2,%3,%4,%5,%6,%7", "{%8,%9,%10,%11}, %12", "%13", EPISWEEP_D2(0) : EPISWEEP_A);
  } else if constexpr (kCount == 3) {
    EPISWEEP_WGMMA(24, EPISWEEP_TEN() "%10,%11", "{%12,%13,%14,%15}, %16", "%17",
                   EPISWEEP_D2(0), EPISWEEP_D1(2) : EPISWEEP_A);
  } else if constexpr (kCount == 4) {
    EPISWEEP_WGMMA(32, EPISWEEP_TEN() "%10,%11,%12,%13,%14,%15", "{%16,%17,%18,%19}, %20", "%21",
                   EPISWEEP_D4(0) : EPISWEEP_A);
  } else if constexpr (kCount == 6) {
    EPISWEEP_WGMMA(48, EPISWEEP_TEN() EPISWEEP_TEN(1) "%20,%21,%22,%23", "{%24,%25,%26,%27}, %28", "%29",
                   EPISWEEP_D4(0), EPISWEEP_D2(4) : EPISWEEP_A);
  } else {
    static_assert(kCount == 8);
    EPISWEEP_WGMMA(64, EPISWEEP_TEN() EPISWEEP_TEN(1) EPISWEEP_TEN(2) "%30,%31", "{%32,%33,%34,%35}, %36", "%37",
                   EPISWEEP_D8(0) : EPISWEEP_A);
  }
  // clang-format on
}

// The same with the 64 rows of A in shared memory too.
__device__ inline void start_wgmma(std::array<Fragment, 16>& d, std::uint64_t a, std::uint64_t b,
                                   bool accumulate) {
  // clang-format off
  EPISWEEP_WGMMA(128, EPISWEEP_TEN() EPISWEEP_TEN(1) EPISWEEP_TEN(2) EPISWEEP_TEN(3) EPISWEEP_TEN(4) EPISWEEP_TEN(5)
                 "%60,%61,%62,%63", "%64, %65", "%66", EPISWEEP_D8(0), EPISWEEP_D8(8) : "l"(a));
  // clang-format on
}

}  // namespace episweep::kernels

#pragma nv_diag_default declared_but_not_referenced, set_but_not_used, used_before_set
