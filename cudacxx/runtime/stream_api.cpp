// The functions for streams and events.
#include "streams.hpp"

using namespace isokern::cudart;

namespace {

// Being not ready is an answer, and does not become the last error.
template <class IsReady>
cudaError_t query(IsReady is_ready) {
  bool ready = true;
  const cudaError_t error = api([&] { ready = is_ready(); });
  return ready ? error : cudaErrorNotReady;
}

}  // namespace

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return api([&] {
    require(flags <= cudaStreamNonBlocking, cudaErrorInvalidValue, "the flags are unknown");
    cudaStream_t& made = result(stream);
    made = create_stream(working_device(), flags != 0 ? Stream::Kind::non_blocking : Stream::Kind::blocking);
  });
}

// There is one priority, and CUDA clamps others into the range.
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int /*priority*/) {
  return cudaStreamCreateWithFlags(stream, flags);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  if (least != nullptr) *least = 0;
  if (greatest != nullptr) *greatest = 0;
  return cudaSuccess;
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return api([&] {
    find_stream(stream);
    result(priority) = 0;
  });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return api([&] {
    result(flags) =
        find_stream(stream)->kind == Stream::Kind::non_blocking ? cudaStreamNonBlocking : cudaStreamDefault;
  });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return api([&] { destroy_stream(stream); });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return api([&] {
    find_stream(stream)->synchronize();
    report_refusal();
  });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return query([&] { return find_stream(stream)->is_idle(); });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  return api([&] {
    require(flags == 0, cudaErrorInvalidValue, "the flags are unknown");
    const std::shared_ptr<Stream> waiting = find_stream(stream);
    const Moment moment = find_event(event).second;
    if (moment == nullptr) return;
    waiting->submit([&](ik_queue* queue) { waiting->device.check(ik_queue_wait(queue, moment.get())); });
  });
}

// Both of these wait for the stream, and then call on the caller's thread.
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  return api([&] {
    require(function != nullptr, cudaErrorInvalidValue, "the function is null");
    find_stream(stream)->finish();
    function(data);
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data,
                                  unsigned flags) {
  return api([&] {
    require(callback != nullptr && flags == 0, cudaErrorInvalidValue, "the callback is null, or has flags");
    const std::shared_ptr<Stream> found = find_stream(stream);
    callback(stream, api([&] { found->finish(); }), data);
  });
}

cudaError_t cudaEventCreate(cudaEvent_t* event) { return cudaEventCreateWithFlags(event, cudaEventDefault); }

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return api([&] {
    require((flags & cudaEventInterprocess) == 0, cudaErrorNotSupported, "processes cannot share events");
    require(flags < cudaEventInterprocess, cudaErrorInvalidValue, "the flags are unknown");
    cudaEvent_t& made = result(event);
    made = create_event({working_device(), (flags & cudaEventDisableTiming) == 0});
  });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return api([&] { destroy_event(event); });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return api([&] {
    const std::shared_ptr<Stream> found = find_stream(stream);
    require(&find_event(event).first.device == &found->device, cudaErrorInvalidResourceHandle,
            "the event and the stream are of different devices");
    set_event(event, found->record());
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return api([&] {
    const auto [found, moment] = find_event(event);
    if (moment != nullptr) found.device.check(ik_event_wait(moment.get()));
    report_refusal();
  });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return query([&] {
    const auto [found, moment] = find_event(event);
    return has_passed(found.device, moment);
  });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return query([&] {
    float& elapsed = result(milliseconds);
    const auto [first, from] = find_event(start);
    const auto [second, to] = find_event(end);
    require(first.is_timed && second.is_timed && from != nullptr && to != nullptr &&
                &first.device == &second.device,
            cudaErrorInvalidResourceHandle, "both events must be timed, recorded and of one device");
    if (!has_passed(first.device, from) || !has_passed(first.device, to)) return false;
    double seconds = 0;
    first.device.check(ik_event_elapsed(from.get(), to.get(), &seconds));
    elapsed = static_cast<float>(1000 * seconds);
    return true;
  });
}
