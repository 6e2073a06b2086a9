#pragma once

#include <atomic>
#include <memory>
#include <mutex>

namespace isokern::backends {

// The versions of a kernel that its launches have needed. Finding one takes no lock.
template <class Key, class Variant>
class Variants {
 public:
  // `make` gives a Variant, which need not be movable. If it throws, the next use tries again.
  template <class Make>
  const Variant& get(const Key& key, Make&& make) {
    if (const Variant* found = find(key)) return *found;
    const std::lock_guard lock(mutex_);
    if (const Variant* found = find(key)) return *found;
    owned_.reset(new Node{key, make(), std::move(owned_)});
    newest_.store(owned_.get(), std::memory_order_release);
    return owned_->variant;
  }

 private:
  struct Node {
    Key key;
    Variant variant;
    std::unique_ptr<Node> older;
  };

  const Variant* find(const Key& key) const {
    const Node* node = newest_.load(std::memory_order_acquire);
    while (node != nullptr && !(node->key == key)) node = node->older.get();
    return node != nullptr ? &node->variant : nullptr;
  }

  std::atomic<const Node*> newest_{nullptr};
  std::mutex mutex_;
  std::unique_ptr<Node> owned_;
};

}  // namespace isokern::backends
