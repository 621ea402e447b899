# The layers under Pacemaker: Corosync's votes and links, and SBD's disks.
groups:
  - name: outrigger-conditions.rules
    rules:
      - record: outrigger:finding
        labels: {collector: corosync, name: pacemaker, condition: FailoverReady, reason: QuorumWouldBeLost}
        expr: |
          group by (cluster, instance, node) (outrigger_corosync_quorate_without == 0)
          unless on (cluster) (outrigger_pacemaker_info{no_quorum_policy="ignore"} or outrigger_pacemaker_cluster_problem{problem="single_member"})

      - record: outrigger:finding
        labels: {collector: corosync, name: pacemaker, reason: QuorumDeviceLost}
        expr: group by (cluster, instance) (outrigger_corosync_quorum_device_status{status="voting"} == 0)

      # A peer with no link left is no member, and has an alert of its own.
      - record: outrigger:finding
        labels: {collector: corosync, name: pacemaker, reason: LinkDown}
        expr: |
          group by (cluster, instance, link) (
            outrigger_corosync_link_connected == 0 and on (cluster, instance, node) outrigger_corosync_link_connected == 1
          )

      - record: outrigger:finding
        labels: {collector: sbd, name: pacemaker, reason: SBDDeviceUnreadable}
        expr: group by (cluster, instance, device) (outrigger_sbd_device_readable == 0)

      - record: outrigger:finding
        labels: {collector: sbd, name: pacemaker, reason: SBDMessageWaiting}
        expr: group by (cluster, instance, node) (outrigger_sbd_slot_message{message=~"reset|off|crashdump"})

      # With these, a fencing times out or counts too soon. With the last, the survivor resets itself while it waits for the quorum device.
      - record: outrigger:finding
        labels: {collector: sbd, name: pacemaker, condition: FailoverReady, reason: SBDTimeoutTooShort}
        expr: |
          group by (cluster, instance, cause) (
            label_replace(
              outrigger_sbd_device_timeout_seconds{type="msgwait"}
              <= on (cluster, instance) group_left () max by (cluster, instance) (outrigger_sbd_watchdog_timeout_seconds)
              and on (cluster) outrigger_pacemaker_fencing_needs{means="sbd_disks"},
              "cause", "msgwait", "", "")
            or label_replace(
              outrigger_sbd_device_timeout_seconds{type="msgwait"}
              >= on (cluster) group_left () min by (cluster) (outrigger_pacemaker_fence_sbd_timeout_seconds)
              and on (cluster) outrigger_pacemaker_fencing_needs{means="sbd_disks"},
              "cause", "stonith-timeout", "", "")
            or label_replace(
              outrigger_sbd_watchdog_timeout_seconds
              >= on (cluster) group_left () min by (cluster) (outrigger_pacemaker_fence_watchdog_timeout_seconds),
              "cause", "stonith-watchdog-timeout", "", "")
            or label_replace(
              outrigger_sbd_watchdog_timeout_seconds
              <= on (cluster) group_left () max by (cluster) (outrigger_corosync_quorum_device_sync_timeout_seconds)
              and on (cluster) (outrigger_pacemaker_sbd_running == 1)
              unless on (cluster, instance) outrigger_sbd_device_readable,
              "cause", "SBD_WATCHDOG_TIMEOUT", "", "")
          )

      # These leave too little margin. msgwait must be twice the watchdog's timeout.
      # Vendors set Pacemaker's to just 1.2 times msgwait.
      # That passes: as a float 1.2 is a little less, so the product is never rounded above a whole number.
      - record: outrigger:finding
        labels: {collector: sbd, name: pacemaker, reason: SBDTimeoutTooShort}
        expr: |
          group by (cluster, instance, cause) (
            label_replace(
              outrigger_sbd_device_timeout_seconds{type="msgwait"}
              < on (cluster, instance) group_left () 2 * max by (cluster, instance) (outrigger_sbd_watchdog_timeout_seconds),
              "cause", "msgwait", "", "")
            or label_replace(
              1.2 * outrigger_sbd_device_timeout_seconds{type="msgwait"}
              > on (cluster) group_left () min by (cluster) (outrigger_pacemaker_fence_sbd_timeout_seconds),
              "cause", "stonith-timeout", "", "")
          )

      # The votes must be those of Pacemaker's members.
      - record: outrigger:evidence
        labels: {evidence: corosync}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="corosync"} and on (cluster, instance) (
              count by (cluster, instance) (outrigger_corosync_quorate_without)
              unless count by (cluster, instance) (outrigger_corosync_quorate_without) != on (cluster) group_left () max by (cluster) (outrigger_pacemaker_members)
            )
            or on (cluster) 0 * outrigger:collector_exporters{collector="pacemaker"}
          )

      - record: outrigger:evidence
        labels: {evidence: third_vote}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="corosync"}
            and on (cluster) outrigger_pacemaker_fencing_needs{means="third_vote"}
            and on (cluster) min by (cluster) (outrigger_corosync_quorum_device_votes) > 0
            or on (cluster) 0 * outrigger_pacemaker_fencing_needs{means="third_vote"}
          )

      # Each node has its own path to the disks, so one that cannot tell counts until two others can.
      - record: outrigger:evidence
        labels: {evidence: sbd}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="sbd"}
            and on (cluster) outrigger_pacemaker_fencing_needs{means="sbd_disks"}
            and on (cluster, instance) outrigger_sbd_majority_readable
            unless on (cluster) (
              outrigger:collector_ignored{collector="sbd", cause="failing"} unless on (cluster) sum by (cluster) (outrigger_sbd_majority_readable) >= 2
            )
            or on (cluster) 0 * outrigger_pacemaker_fencing_needs{means="sbd_disks"}
          )

      # The defaults of a watchdog and of a quorum device do not go together, so both must be seen.
      - record: outrigger:evidence
        labels: {evidence: watchdog}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="sbd"}
            and on (cluster) outrigger_pacemaker_fencing_needs{means="watchdog"}
            and on (cluster, instance) outrigger_sbd_watchdog_enabled
            unless on (cluster) (outrigger_corosync_quorum_device_votes unless on (cluster) outrigger_corosync_quorum_device_sync_timeout_seconds)
            or on (cluster) 0 * outrigger_pacemaker_fencing_needs{means="watchdog"}
          )

      - record: outrigger:condition_evidence
        labels: {name: pacemaker, condition: FailoverReady}
        expr: |
          outrigger:evidence{evidence=~"pacemaker|configuration|forecast|fencing|corosync|third_vote|sbd|watchdog"}
          and on (cluster) outrigger:evidence{evidence="pacemaker"}
