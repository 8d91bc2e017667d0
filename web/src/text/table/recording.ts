import { say } from "../language";

export const recording = {
  metric: {
    groups: {
      frames: say("Frames", "帧"),
      cpu: "CPU",
      gpu: "GPU",
      memory: say("Memory", "内存"),
      network: say("Network", "网络"),
      disk: say("Disk", "磁盘"),
      energy: say("Energy", "能耗"),
      battery: say("Battery", "电池"),
      thermal: say("Temperature", "温度"),
      state: say("State", "状态"),
    } as Record<string, string>,
    scopes: {
      app: say("this app", "本应用"),
      "foreground-device": say("device, with the app in front", "整机（应用在前台时）"),
      device: say("whole device", "整机"),
    } as Record<string, string>,
    tells: say("Tells", "能说明"),
    cannotTell: say("Cannot tell", "不能说明"),
    source: say("Source", "来源"),
  },
};
