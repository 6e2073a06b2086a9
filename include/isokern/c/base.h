/* What every part of the C ABI shares: statuses, error text and the version. All text is UTF-8. */
#ifndef ISOKERN_C_BASE_H
#define ISOKERN_C_BASE_H

#include <stddef.h>
#include <stdint.h>

#if defined(ISOKERN_STATIC)
#define IK_API
#elif defined(_WIN32) && defined(ISOKERN_BUILDING)
#define IK_API __declspec(dllexport)
#elif defined(_WIN32)
#define IK_API __declspec(dllimport)
#else
#define IK_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ik_status {
  IK_OK = 0,
  IK_ERROR_ARGUMENT = 1,      /* a call was given something that it cannot take */
  IK_ERROR_KERNEL = 2,        /* a kernel breaks a rule of the language */
  IK_ERROR_MODULE = 3,        /* a module's text is damaged, or too new */
  IK_ERROR_NO_DEVICE = 4,     /* the device is absent or was rejected */
  IK_ERROR_OUT_OF_MEMORY = 5, /* the host or the device is exhausted */
  IK_ERROR_ARRAY_IN_USE = 6,  /* a launch conflicts with a live host guard */
  IK_ERROR_DEVICE = 7,        /* the driver reported a failure */
  IK_ERROR_FILE = 8,          /* a file cannot be read or written */
  IK_ERROR_INTERNAL = 9,      /* a fault in Isokern itself */
  IK_ERROR_INDEX = 10,        /* a work item used an index that is out of bounds */
  IK_ERROR_DIVISION = 11,     /* a work item divided an integer by zero */
  IK_ERROR_OVERFLOW = 12      /* a work item's checked arithmetic overflowed */
} ik_status;

/* The message of this thread's latest failure. It is valid until the thread's next failure. */
IK_API const char* ik_last_error(void);

/* "MAJOR.MINOR.PATCH" */
IK_API const char* ik_version(void);

/* Receives bytes that are valid only during the call. */
typedef void (*ik_sink)(void* context, const char* bytes, size_t size);

/* A place in the user's source. `file` may be null, and `column` 0, where they are unknown. */
typedef struct ik_position {
  const char* file;
  uint32_t line;
  uint32_t column;
} ik_position;

#ifdef __cplusplus
}
#endif
#endif
