#include "physics/fast/processor.h"

namespace trundle::fast {
namespace {

#ifdef __SSE__
unsigned floating_point_mode() { return __builtin_ia32_stmxcsr(); }
void set_floating_point_mode(unsigned mode) { __builtin_ia32_ldmxcsr(mode); }
#else
unsigned floating_point_mode() { return 0; }
void set_floating_point_mode(unsigned /*mode*/) {}
#endif
constexpr unsigned flush_to_zero = 0x8040;

}  // namespace

std::vector<const Kernel*> usable_kernels() {
  std::vector<const Kernel*> kernels;
#ifdef TRUNDLE_AVX_KERNELS
  if (__builtin_cpu_supports("avx512f")) kernels.push_back(&avx512_kernel);
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    kernels.push_back(&avx2_kernel);
#endif
  kernels.push_back(&baseline_kernel);
  return kernels;
}

FlushDenormals::FlushDenormals() : earlier_(floating_point_mode()) {
  set_floating_point_mode(earlier_ | flush_to_zero);
}
FlushDenormals::~FlushDenormals() { set_floating_point_mode(earlier_); }

}  // namespace trundle::fast
