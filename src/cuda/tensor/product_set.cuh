#pragma once

#include "cuda/device_info.hpp"
#include "cuda/tensor/tensor_genotypes.cuh"

namespace episweep::gpu {

// Plans and computes the large-cohort products of some cells.
class ProductSet {
 public:
  ProductSet(const DeviceInfo& device, const DeviceSegments& segments)
      : segments_(segments), operands_(segments) {
    with_instruction_set(segments.spec.instructions, [&]<kernels::InstructionSet kInstructions>() {
      using Shape = kernels::ProductShape<kInstructions>;
      static_assert(std::max(Shape::kTileRowPanels, Shape::kTileLanePanels) <= kernels::kMaxTilePanels);
      kernel_ = segments.packs_sums() ? kernels::multiply_large_cohort<kInstructions, true>
                                      : kernels::multiply_large_cohort<kInstructions, false>;
      tile_row_panels_ = Shape::kTileRowPanels;
      tile_lane_panels_ = Shape::kTileLanePanels;
      stage_count_ = static_cast<int>(device.max_shared_bytes / Shape::kStageBytes);
      shape_ = {device.multiprocessor_count, Shape::kThreads,
                static_cast<std::size_t>(stage_count_) * Shape::kStageBytes};
    });
    allow_shared_memory(kernel_, device.max_shared_bytes);
  }

  int get_product_count() const { return static_cast<int>(products_.size()); }
  std::size_t get_byte_count() const { return operands_.get_byte_count() + planned_.get_byte_count(); }

  void clear() {
    operands_.clear();
    products_.clear();
    planned_ = LinearAllocator();
    block_tile_count_ = 0;
  }

  // Adds one product for each channel.
  void add(const kernels::PrefixCell& cell, int max_subject_count, kernels::GroupRange rows,
           kernels::GroupRange lanes) {
    if (segments_.compacts_subjects()) operands_.add(cell, max_subject_count, {lanes, rows});
    for (int channel = 0; channel < segments_.get_channel_count(); ++channel) {
      assign_memory(
          products_.emplace_back(kernels::CellProduct{{}, rows, lanes, block_tile_count_, nullptr, nullptr}),
          planned_);
      block_tile_count_ +=
          kernels::divide_rounding_up(rows.count * segments_.plane_count, tile_row_panels_) *
          kernels::divide_rounding_up(lanes.count * segments_.plane_count, tile_lane_panels_);
    }
  }

  // Returns the products in device memory.
  const kernels::CellProduct* multiply(const TensorGenotypes& genotypes, Stream& stream) {
    if (products_.empty()) return nullptr;
    operands_.build(genotypes.layout, genotypes.matrix, stream);
    // Uncompacted operands repeat, by channel.
    const auto cells =
        segments_.compacts_subjects() ? operands_.get_cells() : genotypes.get_uncompacted_operands();
    LinearAllocator allocator(memory_.reserve(planned_.get_byte_count()));
    for (std::size_t i = 0; i < products_.size(); ++i) {
      products_[i].operands = cells[i % cells.size()];
      assign_memory(products_[i], allocator);
    }
    const kernels::ProductInput input{.first_segment = genotypes.layout.first_segment,
                                      .products = stream.upload(products_, device_products_),
                                      .product_count = get_product_count(),
                                      .block_tile_count = block_tile_count_,
                                      .plane_count = segments_.plane_count,
                                      .fold_count = segments_.study.folds,
                                      .split_count = segments_.study.splits(),
                                      .stage_count = stage_count_};
    stream.launch("count tables", kernel_,
                  {std::min(shape_.blocks, block_tile_count_), shape_.threads, shape_.shared_bytes}, input);
    return input.products;
  }

 private:
  void assign_memory(kernels::CellProduct& product, LinearAllocator& allocator) const {
    const std::size_t sum_count = std::size_t{kernels::CellProduct::kBlockSums} * segments_.plane_count *
                                  segments_.plane_count * product.rows.count * product.lanes.count;
    allocator.allocate(product.totals, sum_count);
    allocator.allocate(product.running_sums,
                       sum_count * segments_.study.splits() / (segments_.packs_sums() ? 2 : 1));
  }

  const DeviceSegments& segments_;
  void (*kernel_)(kernels::ProductInput) = nullptr;
  LaunchShape shape_{};
  int stage_count_ = 0;
  int tile_row_panels_ = 0;
  int tile_lane_panels_ = 0;
  OperandSet operands_;
  std::vector<kernels::CellProduct> products_;
  LinearAllocator planned_;
  int block_tile_count_ = 0;
  Buffer<std::byte> memory_;
  Buffer<kernels::CellProduct> device_products_;
};

}  // namespace episweep::gpu
