# The words for each check, the worst first. OBJECT and DETAIL are filled in.
- name: FenceRace
  level: warning
  sound: >-
    A quorum device or a tie-breaker prevents it. So do a random delay, fixed delays that differ, `priority-fencing-delay` with a resource
    that has a priority, a heuristic agent in the level, and SCSI fencing with one disk.
  causes:
    - name: no_delay
      description: &race If the two nodes lose contact, each fences the other at the same moment, and both may go down.
      remedy: Delay the device DETAIL, so that the node that it fences wins. Every fencing of that node then takes that much longer.
      pcs: [pcs stonith update DETAIL pcmk_delay_base=15s]
      crm: [crm resource param DETAIL set pcmk_delay_base 15s]
    - name: same_delay
      description: *race
      remedy: Add a random delay to the device DETAIL. Every fencing through it may then take that much longer.
      pcs: &delayPcs [pcs stonith update DETAIL pcmk_delay_max=30s]
      crm: &delayCrm [crm resource param DETAIL set pcmk_delay_max 30s]
    - name: votes_unknown
      level: advice
      description: >-
        If the two nodes lose contact, each may fence the other at the same moment, unless Corosync has a quorum device or a tie-breaker.
        Its settings were not read.
      remedy: If corosync.conf has `two_node`, add a random delay to the device DETAIL.
      pcs: *delayPcs
      crm: *delayCrm

- name: FenceLoop
  level: warning
  sound: >-
    It is not reported for fencing that switches the node off or cuts off its disks, or for SBD with `SBD_STARTMODE=clean`.
  causes:
    - name: no_wait_for_all
      description: With `wait_for_all` off, a fenced node that boots while the link is still down fences the survivor.
      remedy: >-
        Set `wait_for_all: 1` in corosync.conf on both nodes, while the cluster is stopped. After that, a node that boots alone starts
        nothing until it has seen its peer.
      pcs: [pcs quorum update wait_for_all=1]
      crm: [crm corosync set quorum.wait_for_all 1, crm corosync push]
    - name: ignores_quorum
      description: With `no-quorum-policy=ignore`, a fenced node that boots while the link is still down fences the survivor.
      remedy: >-
        Check first that corosync.conf has `two_node: 1` or a quorum device. With neither, the survivor of a failure would stop
        every service. Then let Pacemaker heed quorum. With DLM and a quorum device, the value is `freeze`.
      pcs: [pcs property set no-quorum-policy=stop]
      crm: [crm configure property no-quorum-policy=stop]

- name: FenceUnconfirmed
  level: warning
  sound: >-
    It is not reported for an agent that is no BMC's, such as `fence_sbd`, or for a device that is only asked to switch off.
  causes:
    - name: cycle
      description: With `method=cycle`, OBJECT reports success before the power is off, so a service may start while its old node still writes.
      remedy: Have the agent switch off, confirm that, and switch on.
      pcs: [pcs stonith update OBJECT method=onoff]
      crm: [crm resource param OBJECT set method onoff]

- name: FenceTimeout
  level: warning
  sound: >-
    `pcmk_delay_base` and `pcmk_delay_max` do not count, because Pacemaker adds them to the timeout.
  causes:
    - name: pcmk_reboot_timeout
      description: &slowAgent The delay and the waits of OBJECT add up to more than Pacemaker allows it, so a slow fencing fails and nothing is recovered.
      remedy: &longerTimeout Give the device a timeout of its own.
      pcs: [pcs stonith update OBJECT pcmk_reboot_timeout=DETAIL]
      crm: [crm resource param OBJECT set pcmk_reboot_timeout DETAIL]
    - name: pcmk_off_timeout
      description: *slowAgent
      remedy: *longerTimeout
      pcs: [pcs stonith update OBJECT pcmk_off_timeout=DETAIL]
      crm: [crm resource param OBJECT set pcmk_off_timeout DETAIL]

- name: StartBeforeFencing
  level: warning
  sound: >-
    `requires` is sound on a fence device, an NFS mount, and any other resource that does not write to a shared disk.
  causes:
    - name: startup_fencing
      description: With `startup-fencing=false`, a node that starts alone takes over services that an unseen node may still run.
      remedy: Check first that every node is online, since Pacemaker fences one that it has not seen. Then switch the option on.
      pcs: [pcs property set startup-fencing=true]
      crm: [crm configure property startup-fencing=true]
    - name: requires
      description: OBJECT uses shared storage, and its `requires` lets it start before the node that had it is fenced. Two writers destroy data.
      remedy: Have it wait for fencing. Where a device has `provides=unfencing`, the value is `unfencing`.
      pcs: [pcs resource meta OBJECT requires=fencing]
      crm: [crm resource meta OBJECT set requires fencing]

- name: NotMonitored
  level: warning
  sound: >-
    It is not reported for a disabled or unmanaged resource, for an agent that only leaves a mark, such as `Dummy` or `attribute`, or for
    the devices for SBD, kdump and heuristics.
  causes:
    - name: service
      description: OBJECT has no recurring monitor. If it dies, it goes on reading Started and is not recovered.
      remedy: &addMonitor Check first that it is well, since Pacemaker restarts it if the monitor fails. Then add a monitor, or enable the one that it has.
      pcs: [pcs resource op add OBJECT monitor interval=30s timeout=60s]
      crm: ["crm configure monitor OBJECT 30s:60s"]
    - name: promoted
      description: OBJECT has no monitor for its promoted role. If that instance dies, it goes on reading Promoted and no other takes over.
      remedy: Check first that it is well. Then add a monitor for the role, with an interval that no other monitor of it has.
      pcs: [pcs resource op add OBJECT monitor interval=29s timeout=60s role=Promoted]
      crm: ["crm configure monitor OBJECT:Promoted 29s:60s"]
    - name: device
      description: The fence device OBJECT has no recurring monitor, so a changed password or address shows only when a fencing fails.
      remedy: Add a monitor, or enable the one that it has.
      pcs: [pcs stonith update OBJECT op monitor interval=60s timeout=60s]
      crm: ["crm configure monitor OBJECT 60s:60s"]

- name: SBDSingleDisk
  level: warning
  sound: >-
    It is not reported with two or three disks.
  causes:
    - name: ignores_pacemaker
      description: SBD has one disk and `SBD_PACEMAKER=no`, so the loss of that disk resets every node.
      remedy: >-
        Set `SBD_PACEMAKER=yes` in /etc/sysconfig/sbd or /etc/default/sbd on each node. Neither tool has a command for it. Then restart
        the cluster on one node at a time, which moves that node's services.
      pcs: &restartPcs [pcs cluster stop && pcs cluster start]
      crm: &restartCrm [crm cluster stop && crm cluster start]

- name: QuorumPolicy
  level: warning
  sound: >-
    DLM is sound on a pair with `two_node`, which never loses quorum.
  causes:
    - name: dlm
      description: OBJECT runs DLM, which cannot stop without quorum. When quorum is lost, the stop fails and the nodes are fenced.
      remedy: Have Pacemaker leave services as they are until quorum is back.
      pcs: [pcs property set no-quorum-policy=freeze]
      crm: [crm configure property no-quorum-policy=freeze]
    - name: two_node_with_device
      description: Corosync has both `two_node` and a quorum device. It refuses to start with both, so a node that reboots does not come back.
      remedy: Check first that the quorum device votes. Then remove `two_node` from corosync.conf on this node, and send the file to the others.
      pcs: [pcs cluster sync, pcs cluster reload corosync]
      crm: [crm corosync push, crm corosync reload]

- name: SBDEarlyStart
  level: advice
  sound: >-
    It is not reported with a `msgwait` under a minute, or with `SBD_STARTMODE=clean`.
  causes:
    - name: no_delay
      description: A fenced node that boots within SBD's `msgwait` rejoins before its fencing has ended, and Pacemaker then shuts down on it.
      remedy: >-
        Set `SBD_DELAY_START=yes` in /etc/sysconfig/sbd or /etc/default/sbd on each node, and raise `TimeoutStartSec` of sbd.service above
        `msgwait`, or SBD will fail to start. Then restart the cluster on one node at a time, which moves that node's services.
      pcs: *restartPcs
      crm: *restartCrm

- name: SingleLink
  level: advice
  sound: >-
    Corosync cannot show that its one link is a bond, so accept the risk there.
  causes:
    - name: one_link
      description: Corosync has one link, so the failure of one cable or switch gets a node fenced.
      remedy: Give each node an address on a second network, and add that as a link. This takes Corosync 3 with knet.
      pcs: [pcs cluster link add NODE1=ADDRESS1 NODE2=ADDRESS2]
      crm: [crm corosync edit, crm corosync push, crm corosync reload]

- name: ShortStopTimeout
  level: advice
  sound: >-
    A timeout from `op_defaults` or a template counts too.
  causes:
    - name: under_advice
      description: OBJECT has less time to stop than the DETAIL that its agent advises. A stop that times out gets the node fenced.
      remedy: Raise the timeout of its stop operation. With crmsh, add or change `op stop timeout=DETAIL interval=0`.
      pcs: [pcs resource update OBJECT op stop timeout=DETAIL]
      crm: [crm configure edit OBJECT]

- name: Failback
  level: advice
  sound: >-
    The stickiness of all the resources that must run together is added up.
  causes:
    - name: preference
      description: OBJECT prefers DETAIL by more than its stickiness, so it is stopped a second time and moves back when that node returns.
      remedy: >-
        Raise its stickiness above the preference. It then stays where it is, and no longer follows that constraint. If a move left the
        constraint behind, clear that instead.
      pcs: [pcs resource meta OBJECT resource-stickiness=SCORE]
      crm: [crm resource meta OBJECT set resource-stickiness SCORE]

- name: NotColocated
  level: advice
  sound: >-
    A tie through the address's group or another resource counts too, and so does a location rule.
  causes:
    - name: order_only
      description: The address OBJECT starts after DETAIL is promoted, but is not tied to that node, so clients may reach a replica.
      remedy: Colocate the two. The address moves at once if it is on another node. If it is in a group, name the group instead.
      pcs: [pcs constraint colocation add OBJECT with Promoted DETAIL]
      crm: ["crm configure colocation OBJECT-with-DETAIL inf: OBJECT DETAIL:Promoted"]

- name: ShutdownLock
  level: advice
  sound: >-
    The option is always meant, so accept the risk once everyone knows of it.
  causes:
    - name: enabled
      description: With `shutdown-lock`, a node that shuts down cleanly keeps its services stopped until it is back. The forecast is of a failure.
      remedy: Put a node in standby before you stop it, or switch the option off. That starts any locked service on another node.
      pcs: [pcs property set shutdown-lock=false]
      crm: [crm configure property shutdown-lock=false]
