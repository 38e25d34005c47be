// Writes what the game has to its log: one JSON object a line, with the keys of `grfc run --list`.

function json(value) {
    if (typeof value == "string") return "\"" + value + "\"";
    if (typeof value != "array" && typeof value != "table") return value.tostring();
    local isList = typeof value == "array", text = "";
    foreach (key, element in value) text += (text == "" ? "" : ",") + (isList ? "" : json(key) + ":") + json(element);
    return isList ? "[" + text + "]" : "{" + text + "}";
}

function sortedLabels(cargos) {
    local labels = [];
    foreach (cargo, _ in cargos) labels.append(GSCargo.GetCargoLabel(cargo));
    labels.sort();
    return labels;
}

class Reporter extends GSController {
    // By vehicle type and track type.
    depots = {};
    nextTile = 0;

    function Start() {
        // Paused, so that every answer is for the first day.
        while (GSCompany.ResolveCompanyID(0) != 0) Sleep(1);
        GSGame.Pause();
        foreach (cargo, _ in GSCargoList()) {
            report({ kind = "cargo", label = GSCargo.GetCargoLabel(cargo), name = GSCargo.GetName(cargo) });
        }
        foreach (industry, _ in GSIndustryTypeList()) {
            report({
                kind = "industry",
                name = GSIndustryType.GetName(industry),
                accepts = sortedLabels(GSIndustryType.GetAcceptedCargo(industry)),
                produces = sortedLabels(GSIndustryType.GetProducedCargo(industry)),
            });
        }
        foreach (type, kind in ["train", "road vehicle", "ship", "aircraft"]) {
            foreach (engine, _ in GSEngineList(type)) {
                if (GSEngine.IsValidEngine(engine)) report(offer(engine, type, kind));
            }
        }
        report({ kind = "end" });
        while (true) Sleep(100);
    }

    function report(row) { Print(false, "ROW " + json(row)); }

    function offer(engine, type, kind) {
        local refits = GSCargoList(), cargo = GSEngine.GetCargoType(engine);
        foreach (other, _ in GSCargoList()) if (!GSEngine.CanRefitCargo(engine, other)) refits.RemoveItem(other);
        local row = {
            kind = kind,
            name = GSEngine.GetName(engine),
            speed = GSEngine.GetMaxSpeed(engine),
            cargo = GSCargo.IsValidCargo(cargo) ? GSCargo.GetCargoLabel(cargo) : "",
            capacity = max(0, GSEngine.GetCapacity(engine)),
            refits = sortedLabels(refits),
            cost = GSEngine.GetPrice(engine),
            running_cost = GSEngine.GetRunningCost(engine),
        };
        if (type <= GSVehicle.VT_ROAD) {
            row.power <- max(0, GSEngine.GetPower(engine));
            row.weight <- GSEngine.GetWeight(engine);
            buy(engine, type, row);
        }
        return row;
    }

    function buy(engine, type, row) {
        GSCompany.ChangeBankBalance(0, 2000000000, GSCompany.EXPENSES_OTHER, GSMap.TILE_INVALID);
        local asCompany = GSCompanyMode(0);
        if (!GSEngine.IsBuildable(engine)) return;
        local vehicle = GSVehicle.BuildVehicle(depotFor(engine, type), engine);
        if (!GSVehicle.IsValidVehicle(vehicle)) return;
        row.bought_length <- GSVehicle.GetLength(vehicle);
        row.bought_capacity <- 0;
        foreach (cargo, _ in GSCargoList()) row.bought_capacity += GSVehicle.GetCapacity(vehicle, cargo);
        GSVehicle.SellVehicle(vehicle);
    }

    function depotFor(engine, type) {
        local isTrain = type == GSVehicle.VT_RAIL;
        local track = isTrain ? GSEngine.GetRailType(engine) : GSEngine.GetRoadType(engine);
        local key = 2 * track + type;
        if (isTrain) GSRail.SetCurrentRailType(track); else GSRoad.SetCurrentRoadType(track);
        while (!(key in depots) && ++nextTile < GSMap.GetMapSize()) {
            local isBuilt = isTrain ? GSRail.BuildRailDepot(nextTile, nextTile + 1) : GSRoad.BuildRoadDepot(nextTile, nextTile + 1);
            if (isBuilt) depots[key] <- nextTile;
        }
        return key in depots ? depots[key] : GSMap.TILE_INVALID;
    }
}
