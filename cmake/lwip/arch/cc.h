// What lwIP asks of a host.
#pragma once

#include <stdlib.h>

#define LWIP_RAND() ((u32_t)rand())
#define LWIP_DONT_PROVIDE_BYTEORDER_FUNCTIONS
// Else it would declare an ssize_t of its own where a strict standard hides SSIZE_MAX.
#include <limits.h>
#include <stdint.h>
#ifndef SSIZE_MAX
#define SSIZE_MAX INTPTR_MAX
#endif
