#pragma once

/* A seed from one of the places where games get theirs. */
unsigned seed_from(const char *source);
