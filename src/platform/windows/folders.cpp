#include "platform/windows/system.hpp"
// These need windows.h first.
#include <aclapi.h>
#include <sddl.h>

#include <algorithm>
#include <array>
#include <memory>

#include "platform/process.hpp"

namespace isokern::platform {
namespace {

namespace fs = std::filesystem;

struct FreeLocal {
  void operator()(void* memory) const { LocalFree(memory); }
};
using Local = std::unique_ptr<void, FreeLocal>;

std::wstring text_of(PSID sid) {
  wchar_t* text = nullptr;
  if (ConvertSidToStringSidW(sid, &text) == 0) return L"";
  const Local owned(text);
  return text;
}

std::wstring this_user() {
  struct {
    TOKEN_USER token;
    std::array<char, SECURITY_MAX_SID_SIZE> sid;
  } user{};
  HANDLE token = nullptr;
  if (OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token) == 0) return L"";
  DWORD size = 0;
  const bool known = GetTokenInformation(token, TokenUser, &user, sizeof user, &size) != 0;
  CloseHandle(token);
  return known ? text_of(user.token.User.Sid) : L"";
}

// Like root, the system and its administrators can write anywhere in any case.
bool is_trusted(PSID sid, const std::wstring& user) {
  return text_of(sid) == user ||
         std::ranges::any_of(std::array{WinLocalSystemSid, WinBuiltinAdministratorsSid, WinCreatorOwnerSid,
                                        WinCreatorOwnerRightsSid},
                             [&](WELL_KNOWN_SID_TYPE known) { return IsWellKnownSid(sid, known) != 0; });
}

bool only_the_user_can_write(const fs::path& path, const std::wstring& user) {
  PSID owner = nullptr;
  ACL* rules = nullptr;
  PSECURITY_DESCRIPTOR descriptor = nullptr;
  if (GetNamedSecurityInfoW(path.c_str(), SE_FILE_OBJECT,
                            OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION, &owner, nullptr, &rules,
                            nullptr, &descriptor) != ERROR_SUCCESS)
    return false;
  const Local owned(descriptor);
  if (rules == nullptr || owner == nullptr || !is_trusted(owner, user)) return false;
  constexpr ACCESS_MASK writing = FILE_WRITE_DATA | WRITE_DAC | WRITE_OWNER | GENERIC_WRITE | GENERIC_ALL;
  void* found = nullptr;
  for (DWORD i = 0; GetAce(rules, i, &found) != 0; ++i) {
    auto& rule = *static_cast<ACCESS_ALLOWED_ACE*>(found);
    if (rule.Header.AceType == ACCESS_ALLOWED_ACE_TYPE && (rule.Mask & writing) != 0 &&
        !is_trusted(&rule.SidStart, user))
      return false;
  }
  return true;
}

}  // namespace

bool make_private_directory(const fs::path& path) {
  const std::wstring user = this_user();
  SECURITY_ATTRIBUTES attributes{sizeof attributes, nullptr, FALSE};
  if (ConvertStringSecurityDescriptorToSecurityDescriptorW((L"D:P(A;OICI;FA;;;" + user + L")").c_str(),
                                                           SDDL_REVISION_1, &attributes.lpSecurityDescriptor,
                                                           nullptr) == 0)
    return false;
  const Local owned(attributes.lpSecurityDescriptor);
  std::error_code ignored;
  fs::create_directories((path.has_filename() ? path : path.parent_path()).parent_path(), ignored);
  CreateDirectoryW(path.c_str(), &attributes);
  return fs::is_directory(path, ignored) && only_the_user_can_write(path, user);
}

// It will inherit the folder's rules.
bool make_private_file(const fs::path& /*path*/) { return true; }

std::optional<fs::path> user_cache_directory() {
  if (const auto folder = environment_variable("LOCALAPPDATA")) return path_from_utf8(*folder);
  return std::nullopt;
}

}  // namespace isokern::platform
