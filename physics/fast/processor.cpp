#include "physics/fast/processor.h"

#ifdef TRUNDLE_AVX_KERNELS
#include <xsimd/xsimd.hpp>
#endif
#if defined(__SSE__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace trundle::fast {
namespace {

#if defined(__SSE__) || defined(_M_X64)
unsigned floating_point_mode() { return _mm_getcsr(); }
void set_floating_point_mode(unsigned mode) { _mm_setcsr(mode); }
#else
unsigned floating_point_mode() { return 0; }
void set_floating_point_mode(unsigned /*mode*/) {}
#endif
constexpr unsigned flush_to_zero = 0x8040;

}  // namespace

std::vector<const Kernel*> usable_kernels() {
  std::vector<const Kernel*> kernels;
#ifdef TRUNDLE_AVX_KERNELS
  auto processor = xsimd::available_architectures();
#if XSIMD_VERSION_MAJOR < 13
  // An older xsimd does not ask whether the operating system has turned these registers on.
  if (!__builtin_cpu_supports("avx512f")) processor.avx512f = 0;
  if (!__builtin_cpu_supports("avx")) processor.fma3_avx2 = 0;
#endif
  if (processor.avx512f != 0) kernels.push_back(&avx512_kernel);
  if (processor.fma3_avx2 != 0) kernels.push_back(&avx2_kernel);
#endif
  kernels.push_back(&baseline_kernel);
  return kernels;
}

FlushDenormals::FlushDenormals() : earlier_(floating_point_mode()) {
  set_floating_point_mode(earlier_ | flush_to_zero);
}
FlushDenormals::~FlushDenormals() { set_floating_point_mode(earlier_); }

}  // namespace trundle::fast
