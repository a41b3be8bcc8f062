import{signedOutCard as j}from"./main.js";import{leaveWhenOut as B}from"./main.js";import{banner as g,heading as G}from"./main.js";import{seasonName as I,seasonPath as M,seasonRoute as U,seasonLeaderboard as V}from"./leaderboards.js";import{href as Y}from"./main.js";import{inTurn as q}from"./main.js";import{count as $,longDate as y}from"./main.js";import{button as z,field as h,html as u,link as S,namedChoices as w,panel as F,render as H,select as k,switcher as J}from"./main.js";import{complain as K}from"./main.js";import{setTitle as Q}from"./main.js";import{connection as X}from"./main.js";import{get as Z,getVariants as tt}from"./main.js";import{followLeaderboard as et}from"./leaderboards.js";async function ot({root:e,path:a,signal:o}){let[i,{clubs:s}]=await Promise.all([tt(),Z("clubs",o)]),d=new URLSearchParams(location.search),r={season:a[1]??"week",variant:d.get("variant"),club:d.get("club"),bots:d.get("bots")==="true"},L=q(o),f=()=>et("season",r,U,O,L());function l(t){r={...r,...t},history.replaceState(history.state,"",Y(M(r))),f().catch(K)}let x=[["","All games"],["featured","Deals of the day"],...w(Object.values(i))],P=[["","Everyone"],...w(s),["bots","Bots"]],E=t=>l({bots:t==="bots",club:t!=="bots"&&t||null});function O(t,R){let{previous:T,next:W,finished:A}=t,[b,C]=[I(t.season),t.season.includes("W")];Q(b);let p=`${y(t.first_day,{day:"numeric",month:"long"})} to ${y(t.last_day)}`,v=(n,_,m)=>z(n,()=>m&&l({season:m}),{icon:_,class:"icon-only",disabled:!m}),D=u`<div class="actions">
      ${v("Earlier season","back",T)}${v("Later season","forward",W)}
    </div>`,N=J({week:"Week",month:"Month"},C?"week":"month",n=>l({season:n})),c=s.find(({id:n})=>n===t.club);H(u`<div class="page">
        ${G(c?["Season · ",S(`/club/${c.id}`,u`<bdi>${c.name}</bdi>`)]:"Season",b,A?`${p} · finished`:p,D)}
        <div class="columns">
          <div class="aside">
            ${nt(t)}
            <div class="panel choices">
              ${h("Games",k("variant",x,t.variant??"",n=>l({variant:n||null})))}
              ${h("Among",k("among",P,t.club??(t.bots?"bots":""),E))}
            </div>
          </div>
          <div>${F("Standings",N,V(t,i,R,c?.name))}</div>
        </div>
      </div>`,e)}await f(),B(()=>r.club,o)}function nt({you:e,total:a,finished:o,bots:i}){let s=o?null:S("/daily","Today's deal","button gold");return e?g(`You ${o?"came":"are"} ${at(e.rank)} of ${a.toLocaleString("en")}`,`${$(e.points,"point")} in ${$(e.days,"day")}.`,s):o||i!==(X.player?.bot??!1)?null:j()??g("No points yet","End a daily, won or not, to enter the season.",s)}function at(e){let a={one:"st",two:"nd",few:"rd"};return e.toLocaleString("en")+(a[new Intl.PluralRules("en",{type:"ordinal"}).select(e)]??"th")}export{ot as show};
