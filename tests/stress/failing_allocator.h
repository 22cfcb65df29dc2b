/* failing_allocator.h: for a test in C that chooses for itself when memory runs out. */
#ifndef HORNLET_FAILING_ALLOCATOR_H
#define HORNLET_FAILING_ALLOCATOR_H

/* Grants so many more requests, then refuses so many, and then grants all. */
void refuse_requests(long granted, long refused);

#endif
