/* Student's t distribution. */
#pragma once

/*
 * The t that a variable passes, on either side, with the chance `miss`. `freedom` is at least 1 and
 * need not be whole; INFINITY gives the normal distribution.
 */
double student_critical(double miss, double freedom);
