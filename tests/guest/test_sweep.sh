#!/bin/bash
# guest: --drive p31
. tests/guest/lib.sh

before=$(settings)
run nvmepower sweep /dev/nvme0 --max-idle 400ms --json
expect_json '.simulated == false and .outcome != "incomplete" and (.steps | length > 0)'
expect_json '.steps | max_by(.trials) | (.idle_ms - 100 | fabs < 30) and (.wake_us - 5900 | fabs < 2500)'
expect_equal "$(settings)" "$before"
