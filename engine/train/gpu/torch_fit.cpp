#include "engine/train/gpu/torch_fit.h"

#include <cstring>
#include <filesystem>
#include <random>
#include <sstream>

#include "common/core/files.h"
#include "common/core/strings.h"
#include "common/system/file_system.h"
#include "common/system/process.h"
#include "engine/train/nnue/example.h"
#include "engine/train/nnue/factoriser.h"
#include "engine/train/threads.h"

namespace chuhe::embedded {
std::string_view torch_script();
}

namespace chuhe::train {
namespace {

/// The running script. It answers each line with one line.
class TorchScript {
 public:
  Result<> start() {
    const char* python = std::getenv("CHUHE_PYTHON");
    const auto keep_error = [this](Channel channel, std::string_view line, TimePoint) {
      if (channel == Channel::Errors && !line.empty()) last_error_ = line;
    };
    Result<Process> started = Process::start(
        {python ? python : "python3", {"-c", kPrologue + std::string(embedded::torch_script())}}, {.log = keep_error});
    if (!started) return fail(started.error());
    process_ = *std::move(started);
    return {};
  }

  Result<std::string> ask(std::string_view line) {
    process_->send(line);
    for (;;) {
      const auto answer = process_->read_line(now() + std::chrono::hours(1));
      if (!answer) return fail("PyTorch's script {}: {}", answer.error().message, printable(last_error_));
      if (*answer) return (*answer)->text;
    }
  }

 private:
  /// So that no file of the working folder stands in for a module.
  static constexpr const char* kPrologue = "import sys; sys.path = [folder for folder in sys.path if folder]\n";

  std::string last_error_;
  std::optional<Process> process_;
};

std::filesystem::path temporary_folder() {
  std::error_code ignored;
  return std::filesystem::temp_directory_path(ignored);
}

constexpr std::string_view kJobPrefix = "chuhe-train-job-";

/// A killed run leaves its job's folder, which may be huge. A running one holds a lock on it.
void remove_abandoned_jobs() {
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(temporary_folder(), error))
    if (entry.path().filename().string().starts_with(kJobPrefix) &&
        std::filesystem::exists(entry.path() / "weights", error))
      if (const auto lock = FolderLock::try_acquire(entry.path().string()); lock && lock->has_value())
        std::filesystem::remove_all(entry.path(), error);
}

/// The temporary folder of one training run, which goes with this object.
struct JobFolder {
  JobFolder() {
    if (std::error_code error; std::filesystem::create_directory(path, error))
      if (Result<FolderLock> acquired = FolderLock::acquire(path.string())) lock = *std::move(acquired);
  }
  JobFolder(const JobFolder&) = delete;
  JobFolder& operator=(const JobFolder&) = delete;
  ~JobFolder() {
    if (std::error_code ignored; lock) std::filesystem::remove_all(path, ignored);
  }

  template <class T>
  Result<> append(std::string_view name, std::span<const T> items) const {
    const std::string file_path = (path / name).string();
    return open_file(file_path, "ab").and_then([&](const FileHandle& file) -> Result<> {
      if (std::fwrite(items.data(), sizeof(T), items.size(), file.get()) == items.size() &&
          std::fflush(file.get()) == 0)
        return {};
      return fail("{}; TMPDIR chooses another place", system_error(file_path).message);
    });
  }

  const std::filesystem::path path = temporary_folder() / fmt::format("{}{:x}", kJobPrefix, std::random_device()());
  std::optional<FolderLock> lock;  ///< none if the folder could not be made
};

/// For each block: its kind, and its two factors. Factor 0 stands for none.
template <Game G>
std::vector<std::array<std::int32_t, 3>> factor_table(const Layout& layout) {
  std::vector<std::array<std::int32_t, 3>> table(layout.blocks());
  int first_factor = 1;
  for (const RowGroup& group : factorise<G>(layout)) {
    auto entry = table.begin() + group.first_block;
    for (const std::vector<int>& factors : group.factors) {
      entry->front() = int(group.kind);
      for (std::size_t k = 0; k < factors.size(); ++k) entry->at(k + 1) = first_factor + factors[k];
      ++entry;
    }
    first_factor += group.factor_count;
  }
  return table;
}

/// Each feature's mirror image.
template <Game G>
std::vector<std::int32_t> mirror_table() {
  std::vector<std::int32_t> table(engine::kFeatures<G>.count);
  engine::for_each_feature<G>([&](PlacedPiece<G> placed) {
    table[engine::kFeatures<G>({}, placed)] = engine::kFeatures<G>({.mirrored = true}, placed);
  });
  return table;
}

template <Game G>
Result<> write_examples(const JobFolder& folder, std::span<const Sample<G>> samples, const Layout& layout,
                        float result_share, int threads) {
  constexpr std::size_t kChunk = 1 << 14;
  std::vector<Result<>> written(threads);
  on_threads(threads, [&](int thread) {
    std::vector<Example> examples;
    for (auto left = share_of(samples, thread, threads); written[thread]; left = left.subspan(examples.size())) {
      examples.resize(std::min(left.size(), kChunk));
      for (std::size_t i = 0; i < examples.size(); ++i) fill_example(examples[i], left[i], layout, result_share, false);
      written[thread] = folder.append<Example>(fmt::format("examples-{:04}", thread), examples);
      if (examples.empty()) break;
    }
  });
  const auto failed = std::ranges::find_if(written, std::logical_not());
  return failed == written.end() ? Result<>() : *failed;
}

/// All that the script must know besides the files, as JSON.
std::string describe_job(const Model& model, const TrainingPlan& plan, const Hyperparameters& chosen, double seconds) {
  std::string adam;
  for (const AdamSettings& kind : chosen.adam.items)
    adam += fmt::format("{}[{}, {}, {}, {}]", adam.empty() ? "[" : ", ", kind.rate, kind.decay, kind.factor_decay,
                        kind.epsilon);
  const Layout& layout = model.layout;
  std::string json;
  const auto add = [&](std::string_view name, const auto& value) {
    json += fmt::format(R"({}"{}": {})", json.empty() ? "{" : ", ", name, value);
  };
  add("example_bytes", sizeof(Example));
  const auto add_field = [&](std::string_view name, std::size_t offset, std::size_t size) {
    add(fmt::format("example_{}", name), fmt::format("[{}, {}]", offset, offset + size));
  };
  add_field("features", offsetof(Example, features), sizeof(Example::features));
  add_field("attack_features", offsetof(Example, attack_features), sizeof(Example::attack_features));
  add_field("count", offsetof(Example, count), sizeof(Example::count));
  add_field("attack_counts", offsetof(Example, attack_counts), sizeof(Example::attack_counts));
  add_field("may_mirror", offsetof(Example, may_mirror), sizeof(Example::may_mirror));
  add_field("bucket", offsetof(Example, bucket), sizeof(Example::bucket));
  add_field("target", offsetof(Example, target), sizeof(Example::target));
  add("features", layout.features);
  add("width", layout.width);
  add("buckets", layout.buckets);
  add("attack_features", layout.attack_features);
  add("block", kSliceWidth);
  add("dense_units", engine::kDenseUnits);
  add("logits_per_output", model.logits_per_output);
  add("max_weight", kMaxWeight);
  add("max_error", Hyperparameters::kMaxError);
  add("linear_loss_weight", Hyperparameters::kLinearLossWeight);
  add("adam", adam + ']');
  add("epochs", chosen.epochs);
  add("batch_size", chosen.batch_size);
  add("batches", chosen.batches);
  add("seconds", seconds);
  add("seed", plan.seed);
  return json + '}';
}

/// Has the script run an epoch, and takes its weights into the model.
Result<EpochReport> run_torch_epoch(TorchScript& script, const JobFolder& folder, Model& model) {
  const std::size_t size = model.blocks.size() * sizeof(Block);
  const Result<std::string> answer = script.ask("epoch");
  const Result<std::string> bytes =
      answer.and_then([&](const std::string&) { return read_file((folder.path / "weights").string(), size); });
  if (!bytes) return fail(bytes.error());
  EpochReport report;
  std::istringstream words(*answer);
  if (!(words >> report.is_last >> report.training_loss >> report.positions_per_second) || bytes->size() != size)
    return fail("PyTorch's script gave no usable epoch: {}", in_quotes(*answer));
  std::memcpy(model.blocks.data(), bytes->data(), size);
  return report;
}

}  // namespace

Result<TorchDevice> find_torch_device() {
  TorchScript script;
  const Result<std::string> answer = script.start().and_then([&] { return script.ask("device"); });
  if (!answer) return fail(answer.error());
  TorchDevice device;
  std::uintmax_t bytes = 0;
  std::istringstream words(*answer);
  if (!std::getline(words >> bytes >> std::ws, device.name))
    return fail("PyTorch's script named no device: {}", in_quotes(*answer));
  remove_abandoned_jobs();
  std::error_code ignored;
  bytes = std::min(bytes, std::filesystem::space(temporary_folder(), ignored).available);
  // A fifth is left for the order of the examples, the batches, and other programs.
  device.most_positions = bytes / 5 * 4 / sizeof(Example);
  return device;
}

template <Game G>
Result<> fit_with_torch(Model model, std::vector<Sample<G>>& samples, const TrainingPlan& plan,
                        const Hyperparameters& chosen, const EpochListener& on_epoch) {
  const TimePoint start = now();
  const JobFolder folder;
  if (!folder.lock) return fail("{}: cannot be made; TMPDIR chooses another place", printable(folder.path.string()));
  TorchScript script;
  const Result<std::string> ready =
      folder.append<Block>("weights", model.blocks)
          .and_then(
              [&] { return folder.append<std::array<std::int32_t, 3>>("factors", factor_table<G>(model.layout)); })
          .and_then([&] { return folder.append<std::int32_t>("mirror", mirror_table<G>()); })
          .and_then([&] { return write_examples<G>(folder, samples, model.layout, chosen.result_share, plan.threads); })
          .and_then([&] { return script.start(); })
          .and_then([&] {
            // However long the preparation took, a schedule needs some time to be worth running.
            const double seconds =
                std::max<std::chrono::duration<double>>(plan.time_limit - (now() - start), plan.time_limit / 2).count();
            return script.ask(
                fmt::format("job {}\n{}", folder.path.string(), describe_job(model, plan, chosen, seconds)));
          });
  if (!ready) return fail(ready.error());
  for (int epoch = 1;; ++epoch) {
    Result<EpochReport> report = run_torch_epoch(script, folder, model);
    if (!report) return fail(report.error());
    report->epoch = epoch;
    if (Result<> heard = on_epoch(*report, model); !heard || report->is_last) return heard;
  }
}

template Result<> fit_with_torch(Model, std::vector<Sample<Xiangqi>>&, const TrainingPlan&, const Hyperparameters&,
                                 const EpochListener&);
template Result<> fit_with_torch(Model, std::vector<Sample<Chess>>&, const TrainingPlan&, const Hyperparameters&,
                                 const EpochListener&);

}  // namespace chuhe::train
