<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="nvmepower" tests="14" failures="3" errors="7" skipped="4">
  <testsuite name="[simulated] laptop: Simulated liar, firmware 41060C20" tests="14" failures="3" errors="7" skipped="4">
    <properties>
      <property name="simulated" value="true"/>
      <property name="verdict" value="fail"/>
      <property name="model" value="Simulated liar"/>
      <property name="serial" value="SIM-LIAR"/>
      <property name="firmware" value="41060C20"/>
      <property name="results" value="sign-off"/>
      <property name="limit_set" value="laptop"/>
      <property name="note" value="The laptop limits are nvmepower&#39;s own. They are no standard&#39;s, and no vendor&#39;s."/>
    </properties>
    <testcase classname="nvmepower.laptop.SIM-LIAR" name="[simulated] exit-latency: Median wake, PS3, active">
      <skipped message="[simulated] not-applicable: no wake cost showed under this profile; the state is judged under the one in which it slept">[simulated] measured 1.244 µs; 95% interval from -3.566 µs; up to 9.202 µs; claim 1000 µs; no wake cost showed under this profile; the state is judged under the one in which it slept; source: the state&#39;s descriptor (EXLAT), plus the link&#39;s advertised exit time</skipped>
    </testcase>
    <testcase classname="nvmepower.laptop.SIM-LIAR" name="[simulated] exit-latency: Median wake, PS3, desktop">
      <skipped message="[simulated] not-applicable: no wake cost showed under this profile; the state is judged under the one in which it slept">[simulated] measured -6.482 µs; 95% interval from -11.997 µs; up to 18.419 µs; claim 1008 µs; no wake cost showed under this profile; the state is judged under the one in which it slept; source: the state&#39;s descriptor (EXLAT), plus the link&#39;s advertised exit time</skipped>
    </testcase>
    <testcase classname="nvmepower.laptop.SIM-LIAR" name="[simulated] exit-latency: Median wake, PS3, laptop">
      <failure type="fail" message="[simulated] fail: 100% of wakes took longer than the drive claims">[simulated] measured 5067.688 µs; 95% interval from 4862.319 µs; up to 5241.367 µs; claim 1068 µs; margin -3999.688 µs; 100% of wakes took longer than the drive claims; source: the state&#39;s descriptor (EXLAT), plus the link&#39;s advertised exit time</failure>
    </testcase>
    <testcase classname="nvmepower.laptop.SIM-LIAR" name="[simulated] exit-latency: Median wake, PS4, active">
      <skipped message="[simulated] not-applicable: no wake cost showed under this profile; the state is judged under the one in which it slept">[simulated] measured -1.159 µs; 95% interval from -11.95 µs; up to 8.073 µs; claim 9000 µs; no wake cost showed under this profile; the state is judged under the one in which it slept; source: the state&#39;s descriptor (EXLAT), plus the link&#39;s advertised exit time</skipped>
    </testcase>
    <testcase classname="nvmepower.laptop.SIM-LIAR" name="[simulated] exit-latency: Median wake, PS4, desktop">
      <skipped message="[simulated] not-applicable: no wake cost showed under this profile; the state is judged under the one in which it slept">[simulated] measured 0.575 µs; 95% interval from -8.872 µs; up to 4.055 µs; claim 9008 µs; no wake cost showed under this profile; the state is judged under the one in which it slept; source: the state&#39;s descriptor (EXLAT), plus the link&#39;s advertised exit time</skipped>
    </testcase>
    <testcase classname="nvmepower.laptop.SIM-LIAR" name="[simulated] exit-latency: Median wake, PS4, laptop">
      <failure type="fail" message="[simulated] fail: 100% of wakes took longer than the drive claims">[simulated] measured 44969.7 µs; 95% interval from 43380.88 µs; up to 46811.47 µs; claim 9068 µs; margin -35901.7 µs; 100% of wakes took longer than the drive claims; source: the state&#39;s descriptor (EXLAT), plus the link&#39;s advertised exit time</failure>
    </testcase>
    <testcase classname="nvmepower.laptop.SIM-LIAR" name="[simulated] sleep-state-power: Idle power, PS3, laptop">
      <error type="not-measured" message="[simulated] not-measured: the sign-off&#39;s step idle was not done: --skip names it">[simulated] the sign-off&#39;s step idle was not done: --skip names it; source: the state&#39;s descriptor (MP)</error>
    </testcase>
    <testcase classname="nvmepower.laptop.SIM-LIAR" name="[simulated] sleep-state-power: Idle power, PS4, laptop">
      <error type="not-measured" message="[simulated] not-measured: the sign-off&#39;s step idle was not done: --skip names it">[simulated] the sign-off&#39;s step idle was not done: --skip names it; source: the state&#39;s descriptor (MP)</error>
    </testcase>
    <testcase classname="nvmepower.laptop.SIM-LIAR" name="[simulated] operational-power: Worst second&#39;s power, PS0">
      <error type="not-measured" message="[simulated] not-measured: the sign-off&#39;s step states was not done: --skip names it">[simulated] the sign-off&#39;s step states was not done: --skip names it; source: the state&#39;s descriptor (MP)</error>
    </testcase>
    <testcase classname="nvmepower.laptop.SIM-LIAR" name="[simulated] operational-power: Worst second&#39;s power, PS1">
      <error type="not-measured" message="[simulated] not-measured: the sign-off&#39;s step states was not done: --skip names it">[simulated] the sign-off&#39;s step states was not done: --skip names it; source: the state&#39;s descriptor (MP)</error>
    </testcase>
    <testcase classname="nvmepower.laptop.SIM-LIAR" name="[simulated] operational-power: Worst second&#39;s power, PS2">
      <error type="not-measured" message="[simulated] not-measured: the sign-off&#39;s step states was not done: --skip names it">[simulated] the sign-off&#39;s step states was not done: --skip names it; source: the state&#39;s descriptor (MP)</error>
    </testcase>
    <testcase classname="nvmepower.laptop.SIM-LIAR" name="[simulated] deep-sleep-power: Idle power, PS4, laptop">
      <error type="not-measured" message="[simulated] not-measured: the sign-off&#39;s step idle was not done: --skip names it">[simulated] at most 0.005 W; the sign-off&#39;s step idle was not done: --skip names it; source: nvmepower&#39;s own</error>
    </testcase>
    <testcase classname="nvmepower.laptop.SIM-LIAR" name="[simulated] deep-sleep-wake: Median wake, PS4, laptop">
      <failure type="fail" message="[simulated] fail: above the limit">[simulated] measured 44969.7 µs; 95% interval from 43380.88 µs; up to 46811.47 µs; at most 15000 µs; margin -29969.7 µs; above the limit; source: nvmepower&#39;s own; 15 ms is Linux&#39;s default tolerance for its first APST timer</failure>
    </testcase>
    <testcase classname="nvmepower.laptop.SIM-LIAR" name="[simulated] idle-power: Idle power of the profile, laptop">
      <error type="not-measured" message="[simulated] not-measured: the sign-off&#39;s step idle was not done: --skip names it">[simulated] at most 0.005 W; the sign-off&#39;s step idle was not done: --skip names it; source: nvmepower&#39;s own</error>
    </testcase>
  </testsuite>
</testsuites>
